import { useId, useState } from "preact/hooks";
import type { HttpResult } from "../connection/http";
import { refused } from "../connection/wire";
import { ConfirmedRequestButton, useRequest } from "../kit/http";
import { Panel, Problem } from "../kit/layout";
import type { GmAccess } from "./routes";
import { SERVER } from "./routes";

export function ImportTable({ token, onDone }: { token: string; onDone(access: GmAccess): void }) {
  const id = useId();
  const [file, setFile] = useState<File>();
  const [sent, setSent] = useState<number>();
  const { request, refusal } = useRequest();
  const isHere = refusal?.code === "conflict";
  const send = (chosen: File, query = "") =>
    upload(`api/import${query}`, token, chosen, setSent).finally(() => setSent(undefined));
  return (
    <Panel title="Import a table">
      <div class="field">
        <label for={id}>A file from a GM's “Download the table”, or a backup</label>
        <input
          id={id}
          type="file"
          disabled={sent !== undefined}
          onChange={({ currentTarget }) => {
            const chosen = currentTarget.files?.[0];
            setFile(chosen);
            // Cleared, so that choosing the same file again after fixing it still fires a change
            // event.
            currentTarget.value = "";
            if (chosen) void request(() => send(chosen), onDone);
          }}
        />
      </div>
      {file && <strong>{file.name}</strong>}
      {sent !== undefined && (
        <div class="stack tight">
          <progress aria-label="Import" value={sent} />
          <small role="status">
            {sent < 1 ? "Sending the file…" : "Checking and storing its history…"}
          </small>
        </div>
      )}
      {sent === undefined && (
        <Problem
          refusal={isHere ? { message: "That table is on this server already." } : refusal}
        />
      )}
      {file && isHere && (
        <div class="row end">
          <ConfirmedRequestButton
            class="danger"
            question="Replace the table with this file?"
            warning="The table goes back to when the file was saved, and everyone needs new links. It is backed up first."
            ask={() => send(file, "?replace=true")}
            onDone={onDone}
          >
            Replace the table
          </ConfirmedRequestButton>
        </div>
      )}
    </Panel>
  );
}

/** `fetch` cannot report an upload's progress. */
function upload(path: string, token: string, file: File, onProgress: (share: number) => void) {
  return new Promise<HttpResult<GmAccess>>((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", new URL(path, SERVER));
    request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const { response, status } = request;
      if (!response) resolve(refused("unreachable", "The file did not reach the server."));
      else
        resolve(
          status < 300 ? { ok: true, value: response } : { ok: false, error: response.error },
        );
    };
    onProgress(0);
    request.send(file);
  });
}
