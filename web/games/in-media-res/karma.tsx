import { useTable } from "../../connection/hooks";
import type { Ability } from "../../generated/protocol";
import { Badge } from "../../kit/Badge";
import { CommandButton, CommandDialog } from "../../kit/commands";
import { Correctable } from "../../kit/correctable";
import type { SheetProps } from "../../kit/gameViews";
import { useGames } from "../../kit/gameViews";
import { Empty, Panel } from "../../kit/layout";
import { Sum } from "../../kit/Sum";
import { signed } from "../../kit/words";
import { BuildButton, EditOptionsButton } from "./builderButtons";
import { useGifts, usesKarma } from "./queries";

export function KarmaBadges({ character }: SheetProps) {
  const table = useTable();
  const isOnlyGame = useGames().length === 1;
  const { karma } = table.one("purse", character.id);
  const { fatigue, injury } = table.one("counters", character.id);
  return (
    <>
      {(karma > 0 || isOnlyGame) && <Badge tone="accent">{karma} karma</Badge>}
      {fatigue > 0 && <Badge tone="warn">Fatigue {fatigue}</Badge>}
      {injury > 0 && <Badge tone="bad">Injury {injury}</Badge>}
    </>
  );
}

export function RaiseWithKarma({ ability: { id, name, level, character } }: { ability: Ability }) {
  return (
    <CommandButton
      class="small"
      name={`Raise to ${level + 1} with karma: ${name}`}
      command={{ type: "ability.raise", character, ability: id }}
    >
      Raise to {level + 1}
    </CommandButton>
  );
}

/** It shows the sum first, which can be a payment if the rest of a framework loses its discount. */
function GiveUp({ ability: { id, name, character } }: { ability: Ability }) {
  return (
    <CommandDialog
      {...{
        label: "Give up",
        name: `Give up ${name}`,
        title: `Give up ${name}?`,
        submit: "Give up",
      }}
      class="small quiet"
      type="gift.give_up"
      fixed={{ character, ability: id }}
      preview
    />
  );
}

interface AwardButtonProps {
  characters: string[];
  label: string;
  onDone?(): void;
}

export function AwardKarmaButton({ characters, label, onDone }: AwardButtonProps) {
  return (
    <CommandDialog
      {...{ label, onDone, name: "Award karma", title: "Award karma", submit: "Award" }}
      class="small"
      type="karma.award"
      initial={{ characters }}
    />
  );
}

export function KarmaPanel(props: SheetProps) {
  const table = useTable();
  const { character, canAct } = props;
  const gifts = useGifts(character);
  const purse = table.one("purse", character.id);
  const fixed = { character: character.id };
  const bought = table.records.all("ability", character.id).filter(usesKarma);
  const net = <Correctable record={purse} field="karma" name="karma" />;
  const actions = canAct && (
    <>
      <BuildButton {...props} />
      <CommandDialog
        {...{ fixed, label: "Take a flaw", title: "Take a flaw", submit: "Take it" }}
        class="small"
        type="karma.flaw"
      />
      {table.isGm && <AwardKarmaButton characters={[character.id]} label="Award karma" />}
    </>
  );
  return (
    <Panel title="Karma" actions={actions}>
      {gifts && <Sum lines={gifts.ledger.lines} total={["Left to spend", net]} />}
      {!bought.length && (
        <Empty>Nothing is bought with karma yet.{canAct && " Build a gift or a skill."}</Empty>
      )}
      <ul class="list">
        {bought.map((ability) => {
          const gift = gifts?.abilities[ability.id];
          return (
            <li key={ability.id} class="row">
              <span class="grow bought">
                <b>
                  {ability.name} {ability.level}
                </b>{" "}
                {gift && (
                  <small>
                    {gift.karma} karma at {gift.karma_a_level} a level
                    {gift.option_total !== undefined &&
                      `, with options of ${signed(gift.option_total)}`}
                  </small>
                )}
              </span>
              {canAct && (
                <div class="row">
                  <RaiseWithKarma ability={ability} />
                  <EditOptionsButton ability={ability} />
                  <GiveUp ability={ability} />
                </div>
              )}
            </li>
          );
        })}
        {purse.flaws.map(({ name, karma }) => (
          <li key={name} class="row">
            <span class="grow">
              <b>{name}</b> <small>a flaw worth {karma} karma</small>
            </span>
            {canAct && (
              <CommandButton
                class="small"
                name={`Buy off ${name}`}
                command={{ type: "karma.buy_off", ...fixed, name, max_price: karma }}
              >
                Buy off
              </CommandButton>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function CountersPanel({ character }: SheetProps) {
  const table = useTable();
  const counters = table.one("counters", character.id);
  const isOnlyGame = useGames().length === 1;
  const isUsed =
    isOnlyGame ||
    counters.fatigue + counters.injury > 0 ||
    table.records.all("ability", character.id).some(({ options }) => options.length);
  const title = "Add or heal";
  const change = table.isGm && (
    <CommandDialog
      {...{ title, label: title, submit: "Add" }}
      class="small"
      type="counters.change"
      omit={["money"]}
      fixed={{ character: character.id }}
    />
  );
  return isUsed ? (
    <Panel title="Fatigue and injury" actions={change}>
      <div class="row counters">
        <span>
          Fatigue <Correctable record={counters} field="fatigue" name="fatigue" />
        </span>
        <span>
          Injury <Correctable record={counters} field="injury" name="injury" />
        </span>
      </div>
    </Panel>
  ) : null;
}
