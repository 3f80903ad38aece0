/**
 * The page's first script. It asks for the table while the script that draws it is on its way, so
 * it must import no view.
 */

import type { HttpResult } from "../connection/http";
import { Table } from "../connection/table";
import { startsHidingSecrets } from "../kit/hidingSecrets";
import { adoptOldStorage } from "./oldStorage";
import { CATALOGUE_HASH, currentRoute, followAddress, routeChanged, SERVER } from "./routes";

type Opening = Promise<HttpResult<Table>>;

let begun: Opening | undefined;

/** Opens the current route's table, or hands over the one that is already opening. */
export function openTable(): Opening {
  const address = { server: SERVER, token: currentRoute().token };
  const discreet = startsHidingSecrets();
  const opening = begun ?? Table.load(address, { catalogueHash: CATALOGUE_HASH, discreet });
  begun = undefined;
  return opening;
}

adoptOldStorage();
followAddress();
addEventListener("hashchange", followAddress);
if (!["welcome", "host", "invite"].includes(currentRoute().door)) begun = openTable();
routeChanged.on(() => {
  void begun?.then((opened) => opened.ok && opened.value.close());
  begun = undefined;
});
