import { render } from "preact";
import "../kit/kit.css";
import { App } from "./App";
import { applyTheme } from "./theme";
import { followAddress } from "./visits";
import "./page.css";

applyTheme();
followAddress();
addEventListener("hashchange", followAddress);
render(<App />, document.body);
