/** The module's own writes to Foundry's documents, which are harmless when made twice. */

import { MODULE } from "./storage";

/** Marks a write as the module's own, so that its hooks do not take it for a user's wish. */
export const ours = (): object => ({ [MODULE]: true });
export const withId = () => ({ ...ours(), keepId: true });

export const isOurs = (options: object) => MODULE in options;

interface Writable {
  toObject(): object;
  update(changes: object, options: object): Promise<unknown>;
}

/** Writes only what differs, since each write makes the module look at the documents again. */
export async function patch(document: Writable, wanted: object): Promise<void> {
  const changes = foundry.utils.diffObject(document.toObject(), wanted);
  if (!foundry.utils.isEmpty(changes)) await document.update(changes, ours());
}
