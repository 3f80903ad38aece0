import { Pencil } from "lucide";
import { useAnswer, useSender, useTable } from "../connection/hooks";
import type { Command } from "../connection/wire";
import { blanksAsNull } from "../connection/wire";
import type { Loot, NewItemIn, Stash } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton, CommandDialog } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Fields, type Values } from "../kit/fields";
import { Icon } from "../kit/Icon";
import { byName, Checks } from "../kit/inputs";
import { Empty, Panel, Problem } from "../kit/layout";
import { useDraft } from "../kit/useDraft";
import { stashesOf } from "../sheet/HandOver";
import { lootIn, StashContents } from "../sheet/stash";

const TRAITS = ["name", "plus", "damage", "armour", "quantity", "grade", "used_with", "note"];

/** Every stash, with all that the GM can do to it. With secrets hidden, only those that are shown. */
export function LootPanel() {
  const table = useTable();
  const actions = (
    <>
      <DialogButton class="small quiet" label="Currency" title="What money is called">
        {(close) => (
          <RecordForm
            form="record:money_rules"
            only={["currency", "singular"]}
            stored={table.one("money_rules")}
            command={(values) => ({ type: "settings.change", section: "money_rules", values })}
            onDone={close}
          />
        )}
      </DialogButton>
      {!table.discreet && (
        <CommandDialog
          class="small"
          label="New stash"
          title="A new stash, such as a chest"
          type="stash.make"
          only={["name", "money", "hidden"]}
          submit="Make it"
        />
      )}
    </>
  );
  return (
    <Panel title="Loot" actions={actions}>
      {stashesOf(table).map((stash) => (
        <StashSection key={stash.id} stash={stash} />
      ))}
    </Panel>
  );
}

function StashSection({ stash }: { stash: Stash }) {
  const table = useTable();
  const { id, name, hidden } = stash;
  const isThePartys = id === table.one("stash").id;
  return (
    <fieldset class="stack tight stash" aria-label={name}>
      <div class="row">
        <h3 class="grow">
          {name} {hidden && <Badge tone="secret">hidden</Badge>}
        </h3>
        {!isThePartys && (
          <>
            <CommandButton class="small" command={{ type: "stash.show", stash: id, shown: hidden }}>
              {hidden ? "Show the players" : "Hide"}
            </CommandButton>
            <CommandButton
              class="small quiet"
              confirm={`Remove ${name}, with all that is in it?`}
              command={{ type: "stash.remove", stash: id }}
            >
              Remove
            </CommandButton>
          </>
        )}
      </div>
      {stash.money || lootIn(table, stash).length ? (
        <StashContents
          stash={stash}
          besideLoot={(loot) => <EditLoot loot={loot} />}
          besideMoney={
            <CommandButton class="small" command={{ type: "money.share", stash: id }}>
              Share out
            </CommandButton>
          }
        />
      ) : (
        <Empty>Empty. {!hidden && "Players can take what you put here."}</Empty>
      )}
      <Stocking stash={stash} />
    </fieldset>
  );
}

function Stocking({ stash: { id, name } }: { stash: Stash }) {
  const table = useTable();
  const laden = table.records
    .all("character")
    .filter((each) => !each.owner)
    .filter(
      (each) =>
        table.records.all("item", each.id).some(({ natural }) => !natural) ||
        table.one("counters", each.id).money,
    );
  const characters = laden.map((each) => each.id);
  const question = laden.length ? ({ type: "fight.figures", characters } as const) : undefined;
  const fallen = (useAnswer(question).value?.figures ?? [])
    .filter(({ character, down }) => down && characters.includes(character))
    .map(({ character }) => character);
  return (
    <div class="row">
      <DialogButton class="small" label="Add loot" title={`An item for ${name}`}>
        {(close) => (
          <RecordForm
            stored={{}}
            command={(item) => ({
              type: "stash.add",
              stash: id,
              items: [item as Values & NewItemIn],
            })}
            onDone={close}
          />
        )}
      </DialogButton>
      <CommandDialog
        class="small"
        label="Add money"
        title={`Money for ${name}`}
        type="stash.add"
        fixed={{ stash: id }}
        only={["money"]}
        submit="Add"
      />
      {laden.length > 0 && (
        <CommandDialog
          class="small"
          label="Loot foes"
          title={`Move all they have to ${name}`}
          type="stash.gather"
          fixed={{ stash: id }}
          initial={fallen.length ? { characters: fallen } : undefined}
          only={[]}
          submit="Move it"
          preview
        >
          {({ characters }, change) => (
            <Checks
              label="From"
              choices={byName(laden)}
              value={characters}
              onChange={(picked) => change({ characters: picked.length ? picked : undefined })}
            />
          )}
        </CommandDialog>
      )}
    </div>
  );
}

function EditLoot({ loot }: { loot: Loot }) {
  const title = `Change ${loot.name}`;
  return (
    <DialogButton class="small quiet" label={<Icon of={Pencil} />} name={title} title={title}>
      {(close) => (
        <RecordForm
          stored={loot}
          command={(values) => ({ type: "loot.change", loot: loot.id, values })}
          removal={{ type: "loot.remove", loot: loot.id }}
          onDone={close}
        />
      )}
    </DialogButton>
  );
}

interface RecordFormProps {
  form?: string;
  only?: string[];
  stored: object;
  command(edits: Values): Command;
  removal?: Command;
  onDone(): void;
}

/** Sends only what was edited, so that arrows which a player takes meanwhile do not come back. */
function RecordForm({ form = "record:loot", only = TRAITS, ...props }: RecordFormProps) {
  const { send, busy, refusal } = useSender();
  const [edits, setEdits] = useDraft<Values>(
    JSON.stringify(props.command({})),
    {},
    { untilClosed: true, busy },
  );
  const value: Values = { ...props.stored, ...edits };
  async function save(event: Event) {
    event.preventDefault();
    if (await send(props.command(blanksAsNull(edits)))) props.onDone();
  }
  function edit(next: Values) {
    const changed = Object.entries(next).filter(([name, edited]) => edited !== value[name]);
    setEdits({ ...edits, ...Object.fromEntries(changed) });
  }
  return (
    <form class="stack" onSubmit={save}>
      <Fields {...{ form, only, value }} onChange={edit} />
      <Problem refusal={refusal} />
      <div class="row end">
        {props.removal && (
          <CommandButton class="quiet" command={props.removal}>
            Remove
          </CommandButton>
        )}
        <button type="submit" class="primary" aria-busy={busy}>
          Save
        </button>
      </div>
    </form>
  );
}
