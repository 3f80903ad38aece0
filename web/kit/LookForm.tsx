import { Check as Tick } from "lucide";
import { useRef, useState } from "preact/hooks";
import { useSender, useTable } from "../connection/hooks";
import type { Character, Colour, Commands, Emblem } from "../generated/protocol";
import { SubmitRow } from "./buttons";
import { Cropper } from "./Cropper";
import { Avatar, EMBLEMS } from "./Face";
import { useRequest } from "./http";
import { Icon } from "./Icon";
import { Problem } from "./layout";
import { choicesOf } from "./words";

type Changes = Omit<Commands["character.look"], "type" | "character">;

const UNREADABLE = { message: "This browser cannot read that as a picture. Try a JPEG or a PNG." };

export function LookForm({ character, onDone }: { character: Character; onDone(): void }) {
  const table = useTable();
  const [changes, setChanges] = useState<Changes>({});
  const [picture, setPicture] = useState<ImageBitmap | "unreadable">();
  const canvas = useRef<HTMLCanvasElement>(null);
  const upload = useRequest();
  const { send, busy, refusal } = useSender();
  const change = (more: Changes) => setChanges({ ...changes, ...more });
  const choices = (field: string) => choicesOf(table.catalogue, "type:character.look", field);
  const look = {
    colour: changes.colour ?? character.colour,
    emblem: changes.emblem ?? character.emblem,
    portrait: changes.portrait ?? character.portrait,
  };
  async function save(more?: Changes) {
    const command = { type: "character.look", character: character.id } as const;
    if (await send({ ...command, ...changes, ...more })) onDone();
  }
  function submit(event: Event) {
    event.preventDefault();
    const image = canvas.current?.toDataURL("image/jpeg", 0.92).split(",")[1];
    if (image)
      void upload.request(() => table.call<Changes>("api/portraits", { body: { image } }), save);
    else if (Object.keys(changes).length) void save();
    else onDone();
  }
  async function read(file: File | undefined) {
    setPicture(file && (await createImageBitmap(file).catch(() => "unreadable" as const)));
  }
  return (
    <form class="stack" onSubmit={submit}>
      {picture instanceof ImageBitmap ? (
        <Cropper key={picture} picture={picture} canvas={canvas} />
      ) : (
        <div class="row">
          <Avatar look={look} size={72} />
          {look.portrait && (
            <button type="button" class="small" onClick={() => change({ portrait: "" })}>
              Remove the portrait
            </button>
          )}
        </div>
      )}
      <label class="field">
        <span class="eyebrow">Portrait</span>
        <input
          type="file"
          accept="image/*"
          onChange={(event) => read(event.currentTarget.files?.[0])}
        />
      </label>
      <fieldset class="swatches">
        <legend class="eyebrow">Colour</legend>
        {choices("colour").map(({ value, label }) => (
          <button
            key={value}
            type="button"
            class={`icon swatch hue-${value}`}
            aria-label={label}
            aria-pressed={value === look.colour}
            onClick={() => change({ colour: value as Colour })}
          >
            {value === look.colour && <Icon of={Tick} />}
          </button>
        ))}
      </fieldset>
      <fieldset class="swatches">
        <legend class="eyebrow">Emblem</legend>
        {choices("emblem").map(({ value, label }) => (
          <button
            key={value}
            type="button"
            class="icon"
            aria-label={label}
            aria-pressed={value === look.emblem}
            onClick={() => change({ emblem: value as Emblem })}
          >
            <Icon of={EMBLEMS[value as Emblem]} />
          </button>
        ))}
      </fieldset>
      {!character.owner && (
        <small>Players see this face only once you show them the character.</small>
      )}
      <Problem refusal={picture === "unreadable" ? UNREADABLE : (upload.refusal ?? refusal)} />
      <SubmitRow busy={busy || upload.busy}>Save</SubmitRow>
    </form>
  );
}
