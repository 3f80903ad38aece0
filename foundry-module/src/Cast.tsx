/** The characters and creatures that the GM can drag to the map. */

import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { useAnswer, useTable } from "../../web/connection/hooks";
import { knownCharacters } from "../../web/gm/targets";
import { Avatar, Face, type Look } from "../../web/kit/Face";
import { Empty, Panel } from "../../web/kit/layout";
import { MODULE } from "./adapter/storage";
import { translate } from "./adapter/world";

export function Cast() {
  const table = useTable();
  const [search, setSearch] = useState("");
  const characters = knownCharacters(table).filter(
    ({ id }) => table.records.find("character", id)?.approved !== false,
  );
  const { value: library } = useAnswer({ type: "library.read", sort: "creature", search });
  return (
    <div class="stack">
      <Panel title={translate("characters")}>
        <Empty>{translate("castHint")}</Empty>
        <ul class="row cast">
          {characters.map((each) => (
            <Piece key={each.id} name={each.name} character={each.id}>
              <Face of={each.id} />
            </Piece>
          ))}
        </ul>
      </Panel>
      <Panel title={translate("creatures")}>
        {table.discreet ? (
          <Empty>{translate("creaturesOutOfSight")}</Empty>
        ) : (
          <input
            type="search"
            aria-label={translate("findCreature")}
            placeholder={translate("findCreature")}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
        {!library && !table.discreet && table.status !== "online" && (
          <Empty>{translate("awaitingServer")}</Empty>
        )}
        {library?.found === 0 && !table.discreet && <Empty>{translate("noCreatures")}</Empty>}
        <ul class="row cast">
          {library?.rows.map(({ id, name, colour, emblem }) => (
            <Piece key={id} name={name} creature={id}>
              <Avatar look={{ colour, emblem } as Look} />
            </Piece>
          ))}
        </ul>
      </Panel>
    </div>
  );
}

function Piece(props: {
  name: string;
  children: ComponentChild;
  character?: string;
  creature?: string;
}) {
  const { children: face, ...dropped } = props;
  const data = JSON.stringify({ type: MODULE, ...dropped });
  return (
    <li draggable onDragStart={(event) => event.dataTransfer?.setData("text/plain", data)}>
      {face} {dropped.name}
    </li>
  );
}
