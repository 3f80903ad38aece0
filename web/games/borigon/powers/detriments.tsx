import { useAnswer, useTable } from "../../../connection/hooks";
import { Badge } from "../../../kit/Badge";
import { Correctable } from "../../../kit/correctable";
import type { SheetProps } from "../../../kit/gameViews";
import { Panel } from "../../../kit/layout";
import { counted, signed, span } from "../../../kit/words";

function useDetriments(character: string, evenIfRested = false) {
  const record = useTable().one("detriments", character);
  const isWanted = evenIfRested || record.psychic || record.supernatural;
  const { value } = useAnswer(
    isWanted ? { type: "detriments.read", character } : undefined,
    character,
  );
  return { record, pools: value?.pools ?? [] };
}

export function DetrimentBadges({ character }: SheetProps) {
  const { pools } = useDetriments(character.id);
  return (
    <>
      {pools
        .filter(({ pips }) => pips)
        .map(({ pool, label, pips, level }) => (
          <Badge key={pool} tone="warn" title={counted(pips, "pip")}>
            {label} {signed(-level)}
          </Badge>
        ))}
    </>
  );
}

export function DetrimentPanel({ character }: SheetProps) {
  const abilities = useTable().records.all("ability", character.id);
  const powers = abilities.filter(({ kind }) => kind === "power");
  const { record, pools } = useDetriments(character.id, powers.length > 0);
  const drawnOn = powers.map(({ style }) => (style ? "supernatural" : "psychic"));
  const shown = pools.filter(({ pool, pips }) => pips || drawnOn.includes(pool));
  if (!shown.length) return null;
  return (
    <Panel title="Detriment">
      <ul class="list">
        {shown.map(({ pool, label, pips, level, gone_in, gone_at_rest_in }) => (
          <li key={pool} class="plussed">
            <b class={pips ? "plus warn" : "plus"}>{level ? signed(-level) : 0}</b>
            <div class="grow">
              <strong>{label}</strong>{" "}
              <Correctable record={record} field={pool} name={`${pool} detriment pips`}>
                {counted(pips, "pip")}
              </Correctable>
              <small>
                {pips
                  ? `Gone in ${span(gone_in)}, or ${span(gone_at_rest_in)} at rest.`
                  : "Fully recovered."}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
