import { AddDevice, RenameSeat } from "../audience/Seats";
import { useTable } from "../connection/hooks";
import { DialogButton } from "../kit/layout";
import { navigate, WELCOME } from "./routes";
import { DownloadLog, DownloadTable } from "./tableData";

export function Menu() {
  const { seat } = useTable();
  const lines = (
    <svg viewBox="0 0 20 20" aria-hidden="true">
      <path d="M3 5h14M3 10h14M3 15h14" />
    </svg>
  );
  return (
    <DialogButton label={lines} class="quiet icon" name="Menu" title={seat?.name ?? "Spectator"}>
      {() => (
        <div class="menu stack tight">
          {seat && <RenameSeat seat={seat} label="Change my name" />}
          {seat && <AddDevice seat={seat} label="Use another device too" />}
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
