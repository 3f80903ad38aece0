import { useRef, useState } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Refusal } from "../../connection/wire";
import type { Ability, Listing, OptionIn, OptionPrice } from "../../generated/protocol";
import { TextInput } from "../../kit/inputs";
import { Badge, Empty, Problem } from "../../kit/layout";
import { signed } from "../../kit/words";
import { OptionFields } from "./OptionFields";

interface Props {
  options: OptionIn[];
  prices?: OptionPrice[];
  refusal?: Refusal;
  /** The sheet's other abilities, to link to or share a prop, a group or a framework with. */
  others?: Ability[];
  /** Offers only the options that can be chosen for a single use. */
  forOneUse?: boolean;
  onChange(options: OptionIn[]): void;
}

/** The options that an ability has, and a search for more. All of it comes from the catalogue. */
export function OptionList({ options, prices, refusal, others, forOneUse, onChange }: Props) {
  const { catalogue } = useTable();
  const justAdded = useRef<number>();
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
        const listing = catalogue.options.find((each) => each.option === option.option);
        if (!listing) return null;
        const price = prices?.[index]?.option === option.option ? prices[index] : undefined;
        const problem = refusal?.fields?.[`options.${index}`]?.[0];
        return (
          <fieldset class="group option" ref={reveal(index)} key={`${index} ${option.option}`}>
            <legend>
              {listing.title} {price && <Badge tone="accent">{signed(price.value)}</Badge>}
            </legend>
            <div class="option-about">
              <small class="grow">{listing.about}</small>
              <button
                type="button"
                class="small quiet"
                aria-label={`Remove ${listing.title}`}
                onClick={() => onChange(options.toSpliced(index, 1))}
              >
                ✕
              </button>
            </div>
            <OptionFields
              {...{ listing, option, others, refusal }}
              path={`design.options.${index}`}
              onChange={(next) => onChange(options.with(index, next))}
            />
            {problem && <Problem refusal={{ message: problem }} />}
          </fieldset>
        );
      })}
      <OptionSearch {...{ forOneUse, others }} onPick={add} />
    </div>
  );
}

/** A way to join each prop, group or framework that the sheet has, on the terms that it has. */
function joinable(listing: Listing, others: Ability[] = []): Listing[] {
  const byName = new Map<unknown, Listing>();
  for (const member of others.flatMap(({ options }) => options)) {
    if (member.option !== listing.option || !("name" in member && member.name)) continue;
    const terms = Object.entries(member).filter(([key]) => listing.shared.includes(key));
    const starter = { ...listing.starter, ...Object.fromEntries(terms) };
    byName.set(member.name, { ...listing, title: `${listing.title}: ${member.name}`, starter });
  }
  return [...byName.values()];
}

function OptionSearch(
  props: Pick<Props, "forOneUse" | "others"> & { onPick(option: OptionIn): void },
) {
  const [search, setSearch] = useState<string>();
  const wanted = search?.trim().toLowerCase() ?? "";
  const offered = useTable()
    .catalogue.options.filter((each) => each.per_use || !props.forOneUse)
    .flatMap((each) => [each, ...joinable(each, props.others)]);
  const byTitle = offered.filter(({ title }) => title.toLowerCase().includes(wanted));
  const byText = offered.filter(({ about }) => about.toLowerCase().includes(wanted));
  const found = [...new Set([...byTitle, ...byText])];
  function pick(starter: object) {
    setSearch(undefined);
    props.onPick(starter as OptionIn);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys from the input inside
    <div
      class="stack tight"
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
        event.preventDefault();
        if (wanted && found[0]) pick(found[0].starter);
      }}
    >
      <TextInput
        label={props.forOneUse ? "Add an option for this use" : "Add an option"}
        placeholder={props.forOneUse ? "Search: range, remote…" : "Search: reloading, moon, karma…"}
        value={search}
        onChange={setSearch}
      />
      <details open={!props.forOneUse || !!wanted}>
        <summary class="muted">{wanted ? "Options that match" : "All the options"}</summary>
        <div class={wanted ? "stack tight option-results" : "row"}>
          {found.map(({ title, worth, starter }) => (
            <button
              key={title}
              type="button"
              class="small"
              title={worth}
              aria-label={`Add ${title}`}
              onClick={() => pick(starter)}
            >
              {title} {wanted && <small>{worth}</small>}
            </button>
          ))}
        </div>
      </details>
      {!found.length && <Empty>No option mentions that. Try another word.</Empty>}
    </div>
  );
}
