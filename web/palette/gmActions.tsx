import { useAnswer, useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { QuickAction } from "../gm/ActionButton";
import { joinAction, useFightActions } from "../gm/fightActions";
import { LootPanel } from "../gm/LootPanel";
import { type PushTerms, pushCommand, USUAL_LABEL, VALUES } from "../gm/pushing";
import { OneItem } from "../gm/Queue";
import { QUICK_NPC } from "../gm/QuickNpc";
import { SET_DATE, timeSteps } from "../gm/Time";
import { tableActions } from "../gm/Toolbar";
import { type Targets, useTargets } from "../gm/targets";
import { signed } from "../kit/words";
import { LazyLibrary } from "../library/LibraryButton";
import { sessionAction } from "../sessions/routine";
import { useTurnOrder } from "../sheet/fight";
import { DamagePad } from "../sheet/harm";
import { modifierTitle } from "../sheet/modifiers";

const MOST_ENCOUNTERS = 200;

const LOOT: QuickAction = {
  label: "Loot",
  hint: "stashes, money and currency",
  form: () => <LootPanel />,
};
const LIBRARY: QuickAction = {
  label: "Library",
  wide: true,
  form: (close) => <LazyLibrary close={close} />,
};

/** All that the GM's screen can do just now. Other seats get none. */
export function useGmActions(): QuickAction[] {
  const table = useTable();
  const targets = useTargets();
  const order = useTurnOrder();
  const { advance, others } = useFightActions(targets, order);
  const launches = useLaunches();
  if (!table.isGm) return [];
  // Until the order is here, "next" would find the round and not the turn.
  const inAFight = order.round ? [advance, ...others] : [];
  return [
    ...(table.one("fight").round ? inAFight : [joinAction(table, targets)]),
    ...tableActions(targets),
    ...answers(table),
    ...pushes(table, targets),
    ...timeSteps(table),
    SET_DATE,
    ...(table.discreet ? [] : [QUICK_NPC]),
    ...launches,
    ...clearings(table),
    LOOT,
    LIBRARY,
    sessionAction(table),
    {
      label: table.discreet ? "Stop hiding secrets" : "Hide secrets",
      run: () => table.setDiscreet(!table.discreet),
    },
    ...characterActions(table),
  ];
}

function answers({ records }: Table): QuickAction[] {
  return records.all("waiting").map(({ id, title }) => ({
    label: `Answer: ${title}`,
    hint: "waiting: accept or decline",
    form: (close) => <OneItem {...{ id, close }} />,
  }));
}

function useLaunches(): QuickAction[] {
  const { isGm, discreet } = useTable();
  const read =
    isGm && !discreet
      ? ({ type: "library.read", sort: "encounter", most: MOST_ENCOUNTERS } as const)
      : undefined;
  return (useAnswer(read).value?.rows ?? []).map(({ id, name }) => ({
    label: `Launch ${name}`,
    hint: "encounter",
    command: { type: "encounter.launch", encounter: id },
  }));
}

function clearings({ records }: Table): QuickAction[] {
  return records.all("launched_encounter").map(({ id, name, stash }) => ({
    label: `Clear away ${name}`,
    hint: records.find("stash", stash)?.hidden ? "and show the loot" : undefined,
    command: { type: "encounter.clear", encounter: id },
  }));
}

function pushes(table: Table, targets: Targets): QuickAction[] {
  const push = (label: string, terms: PushTerms) => ({
    label: `Push ${label}`,
    hint: `to ${targets.inWords}`,
    command: pushCommand(terms, targets),
  });
  return [
    ...table.records.all("modifier_preset").map(({ terms }) => push(modifierTitle(terms), terms)),
    ...VALUES.map((value) => push(signed(value), { value, label: USUAL_LABEL })),
  ];
}

function characterActions(table: Table): QuickAction[] {
  return table.records.all("character").flatMap((character): QuickAction[] => {
    const { id, name, owner } = character;
    const isShown =
      table.records.all("sighting", id).length > 0 ||
      !!table.records.all("fighter", id)[0]?.shown_as;
    const showing: QuickAction = {
      label: `${isShown ? "Hide" : "Show"} ${name}`,
      hint: `${isShown ? "from" : "to"} the players`,
      command: { type: "fight.show", character: id, shown: !isShown },
    };
    return [
      { label: name, hint: "open the sheet", run: () => table.sheetWanted.emit(id) },
      { label: `Damage or heal ${name}`, form: (close) => <DamagePad {...{ character, close }} /> },
      ...(owner ? [] : [showing]),
      ...table.records.all("disguise", id).map(
        ({ true_name }): QuickAction => ({
          label: `Unmask ${name} as ${true_name}`,
          command: { type: "character.unmask", character: id },
        }),
      ),
    ];
  });
}
