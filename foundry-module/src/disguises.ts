/** Players know an unseen character by its token, so a token under another name is a disguise. */

import type { Table } from "../../web/connection/table";
import type { Piece } from "../../web/generated/protocol";
import { notify } from "./adapter/interface";
import { type LinkedToken, type NamedToken, nameToken } from "./adapter/scenes";
import { translate } from "./adapter/world";

const LONGEST_NAME = 100;

/** The server refuses, as a conflict, a name that the character has already. */
export async function disguiseAs(table: Table, { character, name }: NamedToken): Promise<void> {
  const alias = name.trim().slice(0, LONGEST_NAME) || translate("nameless");
  const answer = await table.send({ type: "character.disguise", character, name: alias });
  if (!answer.ok && answer.error.code !== "conflict") throw new Error(answer.error.message);
  // On a stream, this would tell everyone that the name is false.
  if (!answer.ok || table.discreet) return;
  // The server numbers a name that is taken.
  const given = table.records.find("character", character)?.name ?? alias;
  notify(translate("knownAs", { name: given }));
}

/** A name that was changed in Foundry goes to the character. Otherwise a disguise's goes to the token. */
export async function agreeOnName(table: Table, placed: LinkedToken, { character, alias }: Piece) {
  const { token, agreedName } = placed;
  const { name } = token;
  // A new token has its actor's name, which may be the true one.
  const isRenamed = agreedName === undefined ? !alias : agreedName !== name;
  if (isRenamed) await disguiseAs(table, { character, name });
  if (token.name === name) await nameToken(placed, (!isRenamed && alias) || name);
}
