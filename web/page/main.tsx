import { render } from "preact";
import "../kit/kit.css";
import { GAMES } from "../games";
import { BackContext } from "../kit/back";
import { ignoreDoubleClicks } from "../kit/doubleClicks";
import { keepFocus } from "../kit/focus";
import { addFonts } from "../kit/fonts";
import { GamesContext } from "../kit/gameViews";
import { App } from "./App";
import { followBack, onBack } from "./back";
import { importPart } from "./parts";
import { applyTheme } from "./theme";
import "./page.css";
import "./shell.css";

Object.assign(globalThis, { importPart });
applyTheme();
addFonts();
ignoreDoubleClicks(document.body);
keepFocus(document.body);
addEventListener("popstate", followBack);
render(
  <GamesContext.Provider value={GAMES}>
    <BackContext.Provider value={onBack}>
      <App />
    </BackContext.Provider>
  </GamesContext.Provider>,
  document.body,
);
