import { NumberInput, Select } from "../../kit/inputs";
import { useDraft } from "../../kit/useDraft";
import { LinkBox } from "../links";
import { Preview, SCENE } from "./Preview";
import {
  POSITIONS,
  queryFor,
  RANGES,
  type Settings,
  SOURCES,
  settingsIn,
  THEMES,
} from "./settings";

const SUGGESTED: Partial<Settings> = {
  ...settingsIn(""),
  show: "all",
  at: "bottom-right",
  size: 150,
};

/** Puts an overlay's link together, from the plain one. */
export function Composer({ link }: { link: string }) {
  const [draft, setDraft] = useDraft("overlay", SUGGESTED);
  const settings = settingsIn(queryFor(draft));
  const field = <Name extends keyof Settings>(name: Name, label: string) => ({
    label,
    value: draft[name],
    onChange: (value?: Settings[Name]) => setDraft({ ...draft, [name]: value }),
  });
  return (
    <>
      <div class="overlay-fields">
        <Select {...field("show", "Shows")} choices={choices(SOURCES)} />
        <Select {...field("at", "Position")} choices={choices(POSITIONS)} />
        <Select {...field("theme", "Theme")} choices={choices(THEMES)} />
        <NumberInput {...field("size", "Size, in percent")} {...RANGES.size} step={10} />
        <NumberInput {...field("stay", "Seconds a card stays")} {...RANGES.stay} />
        <NumberInput {...field("delay", "Seconds of delay")} {...RANGES.delay} step="any" />
      </div>
      <Preview settings={{ ...settings, delay: 0 }} />
      <LinkBox label="Overlay link" link={link.replace("#", `${queryFor(settings)}#`)} />
      <small>
        In OBS, add the link as a Browser source, {SCENE.width} by {SCENE.height}. The preview
        follows the table with no delay, and shows a sample while nothing is happening.
      </small>
    </>
  );
}

function choices<Value extends string>(labels: Record<Value, string>) {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}
