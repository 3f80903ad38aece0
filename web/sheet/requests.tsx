import { Dices, Shield } from "lucide";
import { useAnswer, usePreview, useTable } from "../connection/hooks";
import type { Draft, Table } from "../connection/table";
import { VisibilityBadge } from "../feed/RollCard";
import type { RollRequest, Task } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import type { SheetProps } from "../kit/gameViews";
import { Icon } from "../kit/Icon";
import { Costs } from "../kit/odds";
import { labelOf, signed } from "../kit/words";
import { RollDialog } from "./RollDialog";
import "./prompts.css";

export function taskInWords(table: Table, { band, difficulty }: Task): string {
  if (difficulty !== undefined) return `difficulty ${signed(difficulty)}`;
  return `${labelOf(table.catalogue, "type:roll", "band", band ?? "normal")} task`;
}

export function requestTitle({ attempt, suggested }: RollRequest): string {
  return attempt || suggested || "an ability of your choice";
}

export function requestDraft({ id, primary }: RollRequest): Draft {
  return { request: id, primary };
}

/** One click with the suggested primary, or the tray for anything else. */
export function AnswerButtons({ request, offSheet }: { request: RollRequest; offSheet?: boolean }) {
  const table = useTable();
  const character = table.records.find("character", request.character);
  const { primary } = request;
  // What a secret character has lent is not among the player's records.
  const name = table.records.find("ability", primary)?.name ?? request.suggested;
  const begun = table.records
    .all("begun", request.character)
    .find(({ answers }) => answers === request.id);
  const draft = requestDraft(request);
  const roll =
    primary && !request.waits && !begun
      ? ({ ...draft, type: "roll", character: request.character, primary } as const)
      : undefined;
  const priced = useAnswer(
    roll && { type: "roll.costs", character: roll.character, rolls: [roll] },
    request.character,
  );
  // The reason may be that an answer already waits for the GM, which is no fault of the ability's.
  const { refusal } = usePreview(priced.value?.refused[0] ? roll : undefined, request.character);
  if (request.waits || !character) return <small>The other side rolls first.</small>;
  if (begun) return <small>{begun.label} is begun, and will answer this.</small>;
  // Left up, the tray would lend this request's ability and privacy to the next roll.
  const lowerTray = () => {
    if (table.draft(character.id).request === request.id) table.setDraft(character.id, {});
  };
  const main = offSheet ? "small" : "primary";
  const label = primary ? "Adjust" : "Choose an ability";
  return (
    <div class="row">
      {roll && (
        <CommandButton class={main} command={roll} onDone={lowerTray}>
          {priced.value?.begins[0] ? "Begin" : "Roll"} {name}
        </CommandButton>
      )}
      {offSheet ? (
        <RollDialog {...{ label, character, draft }} class={primary ? "small quiet" : main} />
      ) : (
        <button
          type="button"
          class={primary ? "quiet" : main}
          onClick={() => table.openRoll(character.id, draft)}
        >
          {label}
        </button>
      )}
      {refusal ? <p class="costs">{refusal.message}</p> : <Costs costs={priced.value?.costs[0]} />}
    </div>
  );
}

/** The GM named an ability, and neither the prompt's title nor a button shows it. */
function isUnsaid({ attempt, suggested, primary }: RollRequest): boolean {
  return Boolean(attempt && suggested) && !primary;
}

export function RequestPrompts({ character, canAct }: SheetProps) {
  const table = useTable();
  const open = table.records.all("roll_request", character.id).filter(({ answered }) => !answered);
  if (!canAct) return null;
  return (
    <>
      {open.map((request) => (
        <section
          key={request.id}
          class={request.attacker ? "row asked bad" : "row asked accent"}
          aria-label={request.attacker ? `${request.attacker} attacks` : "The GM asks for a roll"}
        >
          <Icon of={request.attacker ? Shield : Dices} />
          <p class="grow" role="status">
            {!request.attacker &&
              `The GM asks ${request.defends ? "you to resist" : "for a roll"}: `}
            <strong>{requestTitle(request)}</strong>{" "}
            {isUnsaid(request) && <Badge>Suggested: {request.suggested}</Badge>}{" "}
            {request.task && <Badge>{taskInWords(table, request.task)}</Badge>}{" "}
            <VisibilityBadge of={request.visibility} />
          </p>
          <AnswerButtons request={request} />
        </section>
      ))}
    </>
  );
}
