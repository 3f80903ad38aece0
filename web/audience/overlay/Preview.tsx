import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { TableContext, useTable } from "../../connection/hooks";
import { Table } from "../../connection/table";
import type { Action, Figure, Scoreboard } from "../../generated/protocol";
import { Overlay } from "./Overlay";
import type { Settings } from "./settings";
import { ToastCard } from "./toasts";

export const SCENE = { width: 1920, height: 1080 };

const SAMPLE_HERO: Figure = { character: "", name: "A hero", word: "hurt", down: false };
const SAMPLE_ROLL: Action = {
  who: "A hero",
  what: "Climbing",
  attempt: "A sample card",
  outcome: "Success",
  verdict: "Success (3)",
  tone: "good",
  result: 3,
  lines: [{ label: "Climbing", value: 7 }],
  dice: [{ sides: 10, face: 4, counts: -1 }],
};

/** The real overlay, on a scene that is scaled down to fit. */
export function Preview({ settings }: { settings: Settings }) {
  const watched = useSpectatorsSight();
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const sample = { key: 0, card: { seq: 0, by: "", action: SAMPLE_ROLL }, harmed: [] };
  const hasCards = settings.show === "all" || settings.show === "rolls";
  return (
    <div ref={box} class="overlay-preview" role="img" aria-label="Preview of the overlay">
      <div
        class="rollwire"
        data-theme={settings.theme}
        aria-hidden="true"
        style={{
          width: `${SCENE.width}px`,
          height: `${SCENE.height}px`,
          transform: `scale(${width / SCENE.width})`,
        }}
      >
        {watched && (
          <TableContext.Provider value={watched}>
            <Overlay
              settings={settings}
              filledIn={withSamples}
              idle={hasCards && <ToastCard toast={sample} />}
            />
          </TableContext.Provider>
        )}
      </div>
    </div>
  );
}

/** A second connection, which is sent just what the stream is, and counts as no spectator. */
function useSpectatorsSight(): Table | undefined {
  const { server, token } = useTable().address;
  const [table, setTable] = useState<Table>();
  useEffect(() => {
    const opening = Table.open({ server, token, auth: { discreet: true } });
    void opening.then((opened) => opened.ok && setTable(opened.value));
    return () => void opening.then((opened) => opened.ok && opened.value.close());
  }, [server, token]);
  return table;
}

function withSamples(board: Scoreboard): Scoreboard {
  const party = board.party.length ? board.party : [SAMPLE_HERO];
  const places = party.map((hero) => ({ ...hero, has_gone: false }));
  const order = board.order.round ? board.order : { ...board.order, round: 1, places };
  return { ...board, party, order };
}
