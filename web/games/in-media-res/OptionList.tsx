import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Refusal } from "../../connection/wire";
import type { Ability, ModularOptionsIn, OptionIn, OptionPrice } from "../../generated/protocol";
import { Badge } from "../../kit/Badge";
import { TextInput } from "../../kit/inputs";
import { Problem } from "../../kit/layout";
import { signed } from "../../kit/words";
import { OptionFields } from "./OptionFields";
import { OptionSearch, type OptionTarget } from "./OptionSearch";

interface Props {
  options: OptionIn[];
  prices?: OptionPrice[];
  refusal?: Refusal;
  /** The sheet's other abilities, to link to or share a prop, a group or a framework with. */
  others?: Ability[];
  target?: OptionTarget;
  /** Where the list sits in the command, for matching a refusal to its field. */
  path?: string;
  onChange(options: OptionIn[]): void;
  /** Drawn under the options, above the search. */
  children?: ComponentChildren;
}

/** The options that an ability has, and a search for more. All of it comes from the catalogue. */
export function OptionList(props: Props) {
  const { options, prices, refusal, others, onChange } = props;
  const { target = "ability", path = "design.options" } = props;
  const { catalogue } = useTable();
  const justAdded = useRef<number | undefined>(undefined);
  function add(option: OptionIn) {
    justAdded.current = options.length;
    onChange([...options, option]);
  }
  // A new option lands above the search, which on a phone is out of sight.
  const reveal = (index: number) => (box: HTMLElement | null) => {
    if (!box || justAdded.current !== index) return;
    justAdded.current = undefined;
    requestAnimationFrame(() => box.scrollIntoView({ block: "start" }));
  };
  return (
    <div class="stack">
      {options.map((option, index) => {
        const listing = catalogue.options?.find((each) => each.option === option.option);
        if (!listing) return null;
        const price = prices?.[index]?.option === option.option ? prices[index] : undefined;
        const problem = target === "ability" && refusal?.fields?.[`options.${index}`]?.[0];
        const shared = {
          refusal,
          path: `${path}.${index}`,
          onChange: (next: OptionIn) => onChange(options.with(index, next)),
        };
        return (
          <fieldset class="group option" ref={reveal(index)} key={`${index} ${option.option}`}>
            <legend>
              {listing.title} {price && <Badge tone="accent">{signed(price.value)}</Badge>}
            </legend>
            <div class="option-about">
              <small class="grow">{listing.about}</small>
              <Remove what={listing.title} onClick={() => onChange(options.toSpliced(index, 1))} />
            </div>
            {option.option === "modular_options" && <Sets {...shared} option={option} />}
            <OptionFields {...shared} {...{ listing, option, others }} />
            {problem && <Problem refusal={{ message: problem }} />}
          </fieldset>
        );
      })}
      {props.children}
      <OptionSearch {...{ target, others }} had={options} onPick={add} />
    </div>
  );
}

interface SetsProps {
  option: ModularOptionsIn;
  path: string;
  refusal?: Refusal;
  onChange(option: OptionIn): void;
}

/** The sets of a modular option, each with a name and a list of its own. */
function Sets({ option, path, refusal, onChange }: SetsProps) {
  const { sets } = option;
  const names = sets.map((_, index) => option.names?.[index] ?? "");
  const change = (parts: Partial<ModularOptionsIn>) => onChange({ ...option, ...parts });
  return (
    <>
      {sets.map((set, index) => (
        <fieldset class="group" key={index}>
          <legend>Set {index + 1}</legend>
          <div class="removable">
            <TextInput
              label="Name of the set"
              value={names[index]}
              onChange={(name) => change({ names: names.with(index, name ?? "") })}
            />
            <Remove
              what={`set ${index + 1}`}
              onClick={() =>
                change({ sets: sets.toSpliced(index, 1), names: names.toSpliced(index, 1) })
              }
            />
          </div>
          <OptionList
            target="set"
            path={`${path}.sets.${index}`}
            refusal={refusal}
            options={set}
            onChange={(options) => change({ sets: sets.with(index, options) })}
          />
        </fieldset>
      ))}
      <div class="row">
        <button type="button" class="small" onClick={() => change({ sets: [...sets, []] })}>
          Add a set
        </button>
      </div>
    </>
  );
}

function Remove({ what, onClick }: { what: string; onClick(): void }) {
  return (
    <button type="button" class="small quiet" aria-label={`Remove ${what}`} onClick={onClick}>
      ✕
    </button>
  );
}
