// The commands whose work could grow with what they are given.
import { ms, printTable, ratio, sideBySide, target } from "../figures.mjs";
import { withServer } from "../processes.mjs";
import { accepted } from "../socket.mjs";
import { openTable, post, sheet } from "../tables.mjs";

const HOUR = 3600;
const CENTURY = 100 * 365 * 24 * HOUR;
const EVERY_SECOND = {
  name: "Smoulder",
  kind: "gift",
  level: 3,
  duration: "permanent",
  options: [{ option: "continuous" }],
};

export async function heavy() {
  const [hour, century, small, large] = await withServer("Redis", async (server) => {
    const { gm_token } = await openTable(server);
    const does = async (command) => accepted(await post(server, gm_token, command));
    const imports = (text) => does({ type: "character.import", text });
    for (let count = 0; count < 6; count++) {
      const { character } = await imports(
        JSON.stringify({ name: "Ember", abilities: [EVERY_SECOND] }),
      );
      await does({ type: "roll", character, primary: EVERY_SECOND.name, ruling: "success" });
    }
    const advance = (seconds) => async () => {
      const { notices } = await does({ type: "clock.advance", seconds });
      if (notices.length <= 6) throw new Error("The effects are not ticking.");
    };
    return [
      ...(await sideBySide(60, [advance(HOUR), advance(CENTURY)])),
      ...(await sideBySide(
        9,
        [20, 500].map((size) => () => imports(sheet("Hero", size))),
      )),
    ];
  });
  const noDearer = target("as an hour, within 1.1x", century <= 1.1 * hour);
  printTable(
    "Heavy commands",
    ["By HTTP, on Redis", "Median", "Target"],
    [
      ["Advance an hour, over six effects that tick each second", ms(hour), ""],
      ["Advance a century", `${ms(century)} (${ratio(century, hour)})`, noDearer],
      ["Import a sheet of 20 abilities", ms(small), target("under 10 ms", small < 10)],
      ["Import a sheet of 500 abilities", ms(large), ""],
    ],
  );
}
