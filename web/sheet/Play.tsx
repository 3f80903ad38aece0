import { useEffect, useRef } from "preact/hooks";
import { useSignal, useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import type { SheetProps } from "../kit/gameViews";
import { Slot } from "../kit/Slot";
import { Tray } from "../kit/Tray";
import { Abilities } from "./Abilities";
import { Capacities } from "./Capacities";
import { isBlank } from "./drafts";
import { ItemsPanel } from "./ItemsPanel";
import { QuickRolls } from "./QuickRolls";
import { RollForm } from "./RollForm";
import { useKnownTargets } from "./Targets";

const ROOM_FOR_A_HELPER_PX = 60;

/** The sheet's Play tab. The tray is up while the character has a draft. */
export function Play(props: SheetProps) {
  const table = useTable();
  useSignal(table.drafted);
  const { character, canAct } = props;
  const view = useRef<HTMLDivElement>(null);
  const draft = table.draftOnSheet(character.id);
  const isRolling = canAct && !isBlank(draft);
  const pinsTargets = table.records
    .all("saved_roll", character.id)
    .some(({ roll }) => roll.targets.length);
  // In a fight they are fetched ahead, so that the tray rises with its target.
  const isAiming = table.one("fight").round > 0 || table.pointedAt().length > 0;
  const wantsTargets = canAct && (isRolling || pinsTargets || isAiming);
  const known = useKnownTargets(wantsTargets ? character.id : undefined);

  const primaryRow = () =>
    view.current?.querySelector<HTMLElement>(`[data-ability="${CSS.escape(draft.primary ?? "")}"]`);
  const returnFocus = () => primaryRow()?.focus({ preventScroll: true });

  // On a phone the tray may rise over the tapped ability and its likely helpers.
  useEffect(() => {
    const row = primaryRow();
    const tray = view.current?.nextElementSibling?.getBoundingClientRect();
    if (!row || !tray) return;
    const { bottom, right } = row.getBoundingClientRect();
    if (right > tray.left && bottom + ROOM_FOR_A_HELPER_PX > tray.top) row.scrollIntoView();
  }, [draft.primary]);

  function putAway() {
    returnFocus();
    table.setDraft(character.id, {});
  }
  function onSent({ begun, waiting }: Entry) {
    returnFocus();
    // Begun and waiting actions are listed at the top of the sheet.
    if (begun || waiting) view.current?.closest(".sheet")?.scrollIntoView();
  }

  return (
    <>
      <div class="stack play" ref={view}>
        <Abilities {...props}>{canAct && <QuickRolls {...{ character, known }} />}</Abilities>
        <div class="stack play-panels">
          <Slot name="play" with={props} />
          <ItemsPanel {...props} />
          <Capacities {...props} />
        </div>
      </div>
      {isRolling && (
        <Tray label="Tray" onClose={putAway}>
          <RollForm {...{ character, known, onSent }} />
        </Tray>
      )}
    </>
  );
}
