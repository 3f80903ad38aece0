import { useState } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Ability, Listing, OptionIn } from "../../generated/protocol";
import { TextInput } from "../../kit/inputs";
import { Empty } from "../../kit/layout";
import { folded } from "../../kit/words";

/** What the options are for, which limits those on offer. */
export type OptionTarget = "ability" | "set" | "use";

interface Props {
  target: OptionTarget;
  others?: Ability[];
  /** Those that have been added already. */
  had: OptionIn[];
  onPick(option: OptionIn): void;
}

const SUITS = {
  ability: () => true,
  set: ({ fixed }: Listing) => !fixed,
  use: ({ per_use }: Listing) => per_use,
};

/**
 * The plain listing, and one for each prop, group or framework already on the sheet, filled in with
 * its shared terms. If one of those has the plain listing's name, that joins it too.
 */
function joinable(listing: Listing, others: Ability[] = []): Listing[] {
  const byName = new Map<string, Listing>();
  for (const member of others.flatMap(({ options }) => options)) {
    if (member.option !== listing.option || !("name" in member && member.name)) continue;
    if (byName.has(folded(member.name))) continue;
    const terms = Object.entries(member).filter(([key]) => listing.shared.includes(key));
    const starter = { ...listing.starter, ...Object.fromEntries(terms) };
    byName.set(folded(member.name), {
      ...listing,
      title: `${listing.title}: ${member.name}`,
      starter,
    });
  }
  const namesake = byName.get(folded(String(listing.starter.name ?? "")));
  return [{ ...listing, starter: (namesake ?? listing).starter }, ...byName.values()];
}

export function OptionSearch(props: Props) {
  const isForAbility = props.target === "ability";
  const [search, setSearch] = useState<string>();
  const wanted = search?.trim().toLowerCase() ?? "";
  const { options = [] } = useTable().catalogue;
  const offered = options
    .filter(SUITS[props.target])
    .filter(({ option, repeats }) => repeats || !props.had.some((each) => each.option === option))
    .flatMap((each) => joinable(each, props.others));
  const byStart = offered.filter(({ title }) => title.toLowerCase().startsWith(wanted));
  const byTitle = offered.filter(({ title }) => title.toLowerCase().includes(wanted));
  const byText = offered.filter(({ gist, about }) => (gist + about).toLowerCase().includes(wanted));
  const found = [...new Set([...byStart, ...byTitle, ...byText])];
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
        label={isForAbility ? "Add an option" : `Add an option for this ${props.target}`}
        placeholder={isForAbility ? "Search: reloading, moon, karma…" : "Search: range, remote…"}
        value={search}
        onChange={setSearch}
      />
      {wanted ? (
        <Offered listings={found} onPick={pick} />
      ) : (
        <details open={isForAbility}>
          <summary class="muted">All the options</summary>
          {[...new Set(offered.map(({ heading }) => heading))].map((heading) => (
            <fieldset key={heading} class="option-heading">
              <legend class="eyebrow">{heading}</legend>
              <Offered
                listings={offered.filter((each) => each.heading === heading)}
                onPick={pick}
              />
            </fieldset>
          ))}
        </details>
      )}
      {!found.length && <Empty>No other option mentions that. Try another word.</Empty>}
    </div>
  );
}

function Offered({ listings, onPick }: { listings: Listing[]; onPick(starter: object): void }) {
  return (
    <div class="option-offers">
      {listings.map(({ title, gist, worth, starter }) => (
        <button key={title} type="button" onClick={() => onPick(starter)}>
          {title}
          <small>{gist}</small> <small class="worth">{worth.replace(/-(?=\d)/g, "−")}</small>
        </button>
      ))}
    </div>
  );
}
