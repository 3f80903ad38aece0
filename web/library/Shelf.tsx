/** One sort of entry, searched and fetched a page at a time, since the page holds no library. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../connection/hooks";
import type { Commands, LibraryRow } from "../generated/protocol";
import { Avatar } from "../kit/Face";
import { Empty, Problem } from "../kit/layout";
import { LongText } from "../kit/prose";
import "./library.css";

const PAGE = 50;

type Query = Omit<Commands["library.read"], "type" | "skip" | "most">;

interface Props {
  query: Query;
  empty: ComponentChildren;
  /** As cards side by side, and not as a list. */
  cards?: boolean;
  actions(row: LibraryRow): ComponentChildren;
  badges?(row: LibraryRow): ComponentChildren;
}

export function Shelf(props: Props) {
  const { sort, kind } = props.query;
  return <Page key={`${sort} ${kind}`} {...props} skip={0} />;
}

/** `folder` is the one that the page before ended in. */
function Page(props: Props & { skip: number; folder?: string }) {
  const { query, skip, cards } = props;
  const { value, refusal } = useAnswer({ type: "library.read", ...query, skip, most: PAGE });
  const [showsMore, setShowsMore] = useState(false);
  if (!value) return refusal ? <Problem refusal={refusal} /> : <Empty>Loading…</Empty>;
  if (!value.found) return skip ? null : <Empty>{props.empty}</Empty>;
  const folders = [...new Set(value.rows.map((row) => row.folder))];
  const left = value.found - skip - PAGE;
  return (
    <>
      {folders.map((folder) => {
        const rows = value.rows.filter((row) => row.folder === folder);
        const list = (
          <ul class={cards ? "shelf cards" : "shelf"}>
            {rows.map((row) => (
              <Row key={row.id} row={row} badges={props.badges?.(row)}>
                {props.actions(row)}
              </Row>
            ))}
          </ul>
        );
        return folder && folder !== props.folder ? (
          <details key={folder} class="shelf-folder" open>
            <summary class="eyebrow">{folder}</summary>
            {list}
          </details>
        ) : (
          list
        );
      })}
      {left > 0 && showsMore && <Page {...props} skip={skip + PAGE} folder={folders.at(-1)} />}
      {left > 0 && !showsMore && (
        <button type="button" onClick={() => setShowsMore(true)}>
          Show more ({left})
        </button>
      )}
    </>
  );
}

function Row(props: { row: LibraryRow; badges: ComponentChildren; children: ComponentChildren }) {
  const { name, gist, note, colour, emblem, terms } = props.row;
  return (
    <li aria-label={name}>
      <div class="shelf-entry">
        {colour && emblem && <Avatar look={{ colour, emblem }} size={40} />}
        <div>
          <strong>{name}</strong> {props.badges}
          {note && <LongText text={note} />}
          <small>{terms ? `${terms.description}, starting at ${terms.level}` : gist}</small>
        </div>
      </div>
      <div class="row end">{props.children}</div>
    </li>
  );
}
