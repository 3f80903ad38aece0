import { Menu as Lines } from "lucide";
import { useState } from "preact/hooks";
import { SetPassword } from "../audience/Password";
import { AddDevice, RenameSeat } from "../audience/Seats";
import { useTable } from "../connection/hooks";
import { Icon } from "../kit/Icon";
import { DialogButton } from "../kit/layout";
import { NotificationSwitch } from "./notifications";
import { navigate, WELCOME } from "./routes";
import { isMuted } from "./sound";
import { DownloadLog, DownloadTable } from "./tableData";

export function Menu() {
  const { seat } = useTable();
  return (
    <DialogButton
      label={<Icon of={Lines} />}
      class="quiet icon"
      name="Menu"
      title={seat?.name ?? "Spectator"}
    >
      {() => (
        <div class="menu stack tight">
          {seat && <RenameSeat seat={seat} label="Change my name" />}
          {seat && <AddDevice seat={seat} label="Use another device too" />}
          {seat?.role === "player" && <SetPassword />}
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
