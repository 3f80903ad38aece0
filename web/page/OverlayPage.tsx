import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Overlay } from "../audience/overlay/Overlay";
import { settingsIn } from "../audience/overlay/settings";
import { useTable } from "../connection/hooks";
import { useTitle } from "./Lobby";
import { applyTheme } from "./theme";

const GREETING_MS = 4000;
const SUBJECTS = { all: "Play", rolls: "Rolls", party: "The party", order: "The turn order" };

/** The transparent page that an overlay link opens. */
export function OverlayPage() {
  const table = useTable();
  const settings = settingsIn(location.search);
  const [greets, setGreets] = useState(true);
  useTitle("Overlay");
  useEffect(() => void setTimeout(() => setGreets(false), GREETING_MS), []);
  useLayoutEffect(() => {
    document.body.dataset.theme = settings.theme;
    return applyTheme;
  }, [settings.theme]);
  const greeting = `${SUBJECTS[settings.show]} at ${table.one("table").name} will appear here.`;
  return (
    <main class="overlay-frame">
      {/* A seat's token would put that seat's secrets on the stream. */}
      {table.seat ? (
        <p class="toast">Use the overlay link from the GM's Share tab here.</p>
      ) : (
        <Overlay settings={settings} idle={greets && <p class="toast">{greeting}</p>} />
      )}
    </main>
  );
}
