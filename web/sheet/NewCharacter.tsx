import { useState } from "preact/hooks";
import { useAnswer, useSender, useTable } from "../connection/hooks";
import type { SheetIn } from "../generated/protocol";
import { SubmitRow } from "../kit/buttons";
import { DialogButton } from "../kit/Dialog";
import { useFieldsOff, useGames, withoutFields } from "../kit/gameViews";
import { Select } from "../kit/inputs";
import { Empty, Problem } from "../kit/layout";
import { lazy } from "../kit/lazy";
import { seatLabel } from "../kit/seatNames";
import { Tabs } from "../kit/Tabs";
import { useDraft } from "../kit/useDraft";
import { SheetForm } from "./LazySheetForm";
import { Review, type Revisions, revised } from "./Review";
import { SheetText } from "./SheetText";

const readyMade = () => import("../library/ReadyMade");
const ReadyHeroes = lazy(async () => (await readyMade()).ReadyHeroes);
const FromPackages = lazy(async () => (await readyMade()).FromPackages);

interface Props {
  onMade(id: string): void;
}

export function NewCharacter(props: Props & { primary: boolean; label?: string }) {
  const { primary, label = primary ? "New character" : "+ New", onMade } = props;
  return (
    <DialogButton
      label={label}
      name="New character"
      title="New character"
      class={primary ? "primary" : "small quiet"}
      wide
    >
      {(close) => (
        <CreationTabs
          onMade={(id) => {
            close();
            onMade(id);
          }}
        />
      )}
    </DialogButton>
  );
}

function CreationTabs({ onMade }: Props) {
  const games = useGames();
  const heroes = useAnswer({ type: "library.read", sort: "hero", most: 0 }).value?.found;
  const packages = useAnswer({ type: "library.read", sort: "package", most: 0 }).value?.found;
  const quickest = [
    ...(heroes ? [{ label: "Ready heroes", View: ReadyHeroes }] : []),
    ...(packages ? [{ label: "Packages", View: FromPackages }] : []),
  ];
  const others = games.flatMap((game) => game.newCharacter ?? []);
  const prefersTyped = games.some((game) => game.prefersTypedSheets);
  const usual = quickest[0]?.label ?? (prefersTyped ? "paste" : "form");
  const [way, setWay] = useDraft<string>("new character: way", usual);
  const Other = [...quickest, ...others].find(({ label }) => label === way)?.View;
  if (heroes === undefined || packages === undefined) return <Empty>Loading…</Empty>;
  const tabs = [
    ...quickest.map(({ label }) => ({ key: label, label })),
    { key: "paste", label: "Paste a sheet" },
    { key: "form", label: "Fill in a form" },
    ...others.map(({ label }) => ({ key: label, label })),
  ];
  return (
    <div class="stack">
      <Tabs label="How" tabs={tabs} current={way} onPick={setWay} />
      {Other && <Other onMade={onMade} />}
      <div hidden={!!Other}>
        <FromSheet way={way} onMade={onMade} />
      </div>
    </div>
  );
}

function FromSheet({ way, onMade }: Props & { way: string }) {
  const table = useTable();
  const { send, busy, refusal, clear } = useSender();
  const [pasted, setPasted] = useDraft<string | undefined>("new character: text", undefined, {
    busy,
  });
  const [revisions, setRevisions] = useDraft<Revisions>("new character: revisions", {}, { busy });
  const [filledIn, setFilledIn, discardForm] = useDraft<SheetIn>(
    "new character: form",
    {
      name: "",
    },
    { busy },
  );
  const [owner, setOwner] = useState<string>();
  const reading = useAnswer(
    pasted && way === "paste" ? { type: "sheet.read", text: pasted } : undefined,
  );

  const sheetFieldsOff = useFieldsOff("sheet");
  const abilityFieldsOff = useFieldsOff("ability");

  function text(): string {
    if (way === "form") {
      // The GM may have turned a game off while the form was open.
      const abilities = filledIn.abilities?.map((each) => withoutFields(each, abilityFieldsOff));
      return JSON.stringify({ ...withoutFields(filledIn, sheetFieldsOff), abilities });
    }
    if (!reading.value || !Object.keys(revisions).length) return pasted ?? "";
    return JSON.stringify(revised(reading.value, revisions));
  }

  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        const entry = await send({
          type: "character.import",
          text: text(),
          owner,
          guess_defence: way === "form",
        });
        if (!entry?.character) return;
        setPasted(undefined);
        setRevisions({});
        discardForm();
        onMade(entry.character);
      }}
    >
      {way === "form" ? (
        <SheetForm sheet={filledIn} onChange={setFilledIn} />
      ) : (
        <div class="side-by-side">
          <SheetText
            text={pasted}
            onChange={(next) => {
              setPasted(next);
              setRevisions({});
              clear();
            }}
          />
          <Review reading={reading.value} revisions={revisions} onChange={setRevisions} />
        </div>
      )}
      {table.isGm && (
        <Select
          label="Played by"
          blank="Nobody: the GM's secret"
          choices={table.records
            .all("seat")
            .filter((seat) => !seat.revoked)
            .map(({ id, name }) => ({ value: id, label: seatLabel(table, id) ?? name }))}
          value={owner}
          onChange={setOwner}
        />
      )}
      <Problem refusal={reading.refusal ?? refusal} />
      <SubmitRow busy={busy}>{table.isGm ? "Add character" : "Send to the GM"}</SubmitRow>
    </form>
  );
}
