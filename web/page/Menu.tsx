import { Menu as Lines } from "lucide";
import { useState } from "preact/hooks";
import { SetPassword } from "../audience/Password";
import { AddDevice, RenameSeat } from "../audience/Seats";
import { useTable } from "../connection/hooks";
import { DialogButton } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { NotificationSwitch } from "./notifications";
import { navigate, WELCOME } from "./routes";
import { isMuted } from "./sound";
import { DownloadLog, DownloadTable } from "./tableData";
import { switchTheme } from "./theme";
import { ICONS, type View } from "./views";

/** `views` are those for which a phone's bottom bar has no room. */
export function Menu({ views, onPick }: { views: View[]; onPick(view: View): void }) {
  const { seat } = useTable();
  return (
    <DialogButton
      label={<Icon of={Lines} />}
      class="quiet icon open-menu"
      name="Menu"
      title={seat?.name ?? "Spectator"}
    >
      {(close) => (
        <div class="menu stack tight">
          {views.length > 0 && (
            <nav class="more-views" aria-label="More views">
              {views.map((view) => (
                <button
                  key={view}
                  type="button"
                  onClick={() => {
                    close();
                    onPick(view);
                  }}
                >
                  <Icon of={ICONS[view]} /> {view}
                </button>
              ))}
            </nav>
          )}
          {seat && <RenameSeat seat={seat} label="Change my name" />}
          {seat && <AddDevice seat={seat} label="Use another device too" />}
          {seat?.role === "player" && <SetPassword />}
          <button type="button" onClick={switchTheme}>
            Change between light and dark
          </button>
          <SoundSwitch />
          {seat && <NotificationSwitch />}
          <DownloadLog />
          <DownloadTable />
          <button type="button" onClick={() => navigate(WELCOME)}>
            Other tables
          </button>
        </div>
      )}
    </DialogButton>
  );
}

function SoundSwitch() {
  const [muted, setMuted] = useState(isMuted.get());
  function toggle() {
    isMuted.set(!muted);
    setMuted(!muted);
  }
  return (
    <button type="button" onClick={toggle}>
      Turn the dice's sound {muted ? "on" : "off"}
    </button>
  );
}
