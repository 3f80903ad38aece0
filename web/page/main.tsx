import { render } from "preact";
import "../kit/kit.css";
import { GAMES } from "../games";
import { GamesContext } from "../kit/gameViews";
import { App } from "./App";
import { followAddress } from "./routes";
import { applyTheme } from "./theme";
import "./page.css";

applyTheme();
followAddress();
addEventListener("hashchange", followAddress);
render(
  <GamesContext.Provider value={GAMES}>
    <App />
  </GamesContext.Provider>,
  document.body,
);
