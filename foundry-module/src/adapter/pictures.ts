/** The pictures of actors and tokens. Foundry takes only a path, which needs no token to fetch. */

import type { Appearance } from "../../../web/generated/protocol";
import { MODULE } from "./storage";

const FACES = `modules/${MODULE}/faces/`;
const PORTRAIT = `${MODULE}-portrait-`;

export type Portraits = (id: string) => Promise<Blob | undefined>;

/** The path of each portrait that this tab has sent to Foundry, or undefined if it was refused. */
const uploaded = new Map<string, string | undefined>();

/** The portrait, or else the emblem. A picture that someone has chosen in Foundry stays. */
export async function pictureOf(
  { face, portrait }: Appearance,
  worn: string | null | undefined,
  portraits: Portraits,
): Promise<string> {
  const current = worn || CONST.DEFAULT_TOKEN;
  const isOurs = [CONST.DEFAULT_TOKEN, FACES, PORTRAIT].some((part) => current.includes(part));
  if (!isOurs || (portrait && current.includes(PORTRAIT + portrait))) return current;
  return (portrait && (await pathOf(portrait, portraits))) || `${FACES}${face}.svg`;
}

async function pathOf(portrait: string, portraits: Portraits): Promise<string | undefined> {
  const square = uploaded.has(portrait) ? undefined : await portraits(portrait);
  if (square) {
    const file = new File([await rounded(square)], `${PORTRAIT}${portrait}.png`, {
      type: "image/png",
    });
    const answer = await foundry.applications.apps.FilePicker.implementation
      .upload("data", `worlds/${game.world.id}`, file, {}, { notify: false })
      .catch(console.warn);
    uploaded.set(portrait, answer ? answer.path : undefined);
  }
  return uploaded.get(portrait);
}

async function rounded(square: Blob): Promise<Blob> {
  const picture = await createImageBitmap(square);
  const disc = new OffscreenCanvas(picture.width, picture.width);
  const [pen, radius] = [disc.getContext("2d"), picture.width / 2];
  pen?.arc(radius, radius, radius, 0, 2 * Math.PI);
  pen?.clip();
  pen?.drawImage(picture, 0, 0);
  return disc.convertToBlob();
}
