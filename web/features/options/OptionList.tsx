import { useState } from "preact/hooks";
import { useTable } from "../../connection/hooks";
import type { Refusal } from "../../connection/wire";
import type { OptionIn, OptionPrice } from "../../generated/protocol";
import { Fields } from "../../kit/fields";
import { TextInput } from "../../kit/inputs";
import { Badge, Empty, Problem } from "../../kit/layout";
import { signed } from "../../kit/words";

interface Props {
  options: OptionIn[];
  prices?: OptionPrice[];
  refusal?: Refusal;
  /** Offers only the options that can be chosen for a single use. */
  forOneUse?: boolean;
  onChange(options: OptionIn[]): void;
}

/** The options that an ability has, and a search for more. All of it comes from the catalogue. */
export function OptionList({ options, prices, refusal, forOneUse, onChange }: Props) {
  const { catalogue } = useTable();
  return (
    <div class="stack">
      {options.map((option, index) => {
        const listing = catalogue.options.find((each) => each.option === option.option);
        const price = prices?.[index]?.option === option.option ? prices[index] : undefined;
        const problem = refusal?.fields?.[`options.${index}`]?.[0];
        return (
          <fieldset class="group option" key={`${index} ${option.option}`}>
            <legend>
              {listing?.title} {price && <Badge tone="accent">{signed(price.value)}</Badge>}
            </legend>
            <div class="option-about">
              <small class="grow">{listing?.about}</small>
              <button
                type="button"
                class="small quiet"
                aria-label={`Remove ${listing?.title}`}
                onClick={() => onChange(options.toSpliced(index, 1))}
              >
                ✕
              </button>
            </div>
            <Fields
              form={`option:${option.option}`}
              path={`design.options.${index}`}
              refusal={refusal}
              value={option}
              onChange={(next) => onChange(options.with(index, next))}
            />
            {problem && <Problem refusal={{ message: problem }} />}
          </fieldset>
        );
      })}
      <OptionSearch forOneUse={forOneUse} onPick={(option) => onChange([...options, option])} />
    </div>
  );
}

function OptionSearch(props: { forOneUse?: boolean; onPick(option: OptionIn): void }) {
  const [search, setSearch] = useState<string>();
  const wanted = search?.trim().toLowerCase() ?? "";
  const offered = useTable().catalogue.options.filter((each) => each.per_use || !props.forOneUse);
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
        label="Add an option"
        placeholder="Search: reloading, moon, karma…"
        value={search}
        onChange={setSearch}
      />
      <div class={wanted ? "stack tight option-results" : "row"}>
        {found.map(({ option, title, worth, starter }) => (
          <button
            key={option}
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
      {!found.length && <Empty>No option mentions that. Try another word.</Empty>}
    </div>
  );
}
