// The page's weight, how soon it is usable on a slow line, and how soon a click on Roll is a card on screen.
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { median, ms, printTable, repeated, target, whole } from "../figures.mjs";
import { withServer } from "../processes.mjs";
import { slowLine } from "../slow-line.mjs";
import { connect, openTable, rollUpTo } from "../tables.mjs";

const firstAbility = (tab) => tab.getByRole("button", { name: "Use Skill 0", exact: true });

export async function page({ brief }) {
  const rows = await withServer("SQLite", async (server) => {
    const size = await scriptSize(`http://127.0.0.1:${server.port}/`);
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = ["--disable-background-networking"];
    const browser = await chromium.launch({ executablePath, args });
    try {
      return [
        ["The first scripts, gzipped", `${whole(size)} KB`, target("under 100 KB", size < 100)],
        ...(await onASlowLine(server, browser, brief ? 1 : 5)),
        await clicking(server, browser, 500),
        ...(brief ? [] : [await clicking(server, browser, 5000)]),
      ];
    } finally {
      await browser.close();
    }
  });
  printTable("The page", ["Measure", "Rollwire", "Target"], rows);
}

/** All that the page names, without what it fetches later. */
async function scriptSize(address) {
  const html = await (await fetch(address)).text();
  let bytes = 0;
  for (const [, name] of html.matchAll(/"([^"]+\.js)"/g)) {
    bytes += gzipSync(await (await fetch(address + name)).arrayBuffer()).length;
  }
  return bytes / 1000;
}

/** A player's phone. The next visit has the first one's cache, and none of its connections. */
async function onASlowLine(server, browser, runs) {
  const { seats } = await openTable(server);
  const line = await slowLine(server.port, { bitsPerSecond: 1_600_000, roundTripMs: 150 });
  const times = await repeated(runs, async () => {
    const phone = await browser.newContext({ viewport: { width: 390, height: 844 } });
    async function visit() {
      line.hangUp();
      const tab = await phone.newPage();
      await tab.goto(`http://127.0.0.1:${line.port}/#seat=${seats[0].token}`, {
        waitUntil: "commit",
      });
      const usable = await tab.evaluate(whenSheetShows, "Skill 0");
      // The chances are the socket's first answer, so a roll made sooner waits about this long.
      const live = await tab.evaluate(whenSheetShows, "%");
      await firstAbility(tab).click();
      const roll = tab.getByRole("button", { name: "Roll", exact: true });
      await roll.click({ trial: true });
      const tap = await roll.evaluate(clickAndWait, 'button[aria-busy="true"]');
      await tab.evaluate(() => document.fonts.ready);
      await tab.close();
      return { usable, live, tap };
    }
    const [first, next] = [await visit(), await visit()];
    await phone.close();
    return [first.usable, next.usable, first.tap, first.live, next.live];
  });
  line.close();
  return [
    ["A usable sheet, first visit", 1500],
    ["A usable sheet, next visit", 800],
    ["A tap on Roll shows", 100],
    ["The sheet's chances, first visit"],
    ["The sheet's chances, next visit"],
  ].map(([measure, most], index) => {
    const time = median(times.map((run) => run[index]));
    const verdict = most ? target(ms(most), time <= most) : "";
    return [`${measure}, at 1.6 Mbit/s and 150 ms`, ms(time), verdict];
  });
}

/** Runs in the page, whose clock starts with the visit. */
async function whenSheetShows(words) {
  const isDrawn = () => document.querySelector("article")?.textContent.includes(words);
  while (!isDrawn() && performance.now() < 20_000) await new Promise(requestAnimationFrame);
  return performance.now();
}

/** The page is open through all the earlier rolls, as it is in a long evening. */
async function clicking(server, browser, earlier) {
  const table = await openTable(server);
  const tab = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await tab.goto(`http://127.0.0.1:${server.port}/#seat=${table.seats[0].token}`);
  await firstAbility(tab).waitFor();
  const seats = await connect(server, table);
  await rollUpTo(earlier, seats);
  seats.room.close();
  await tab.locator(`.entry[data-seq="${earlier}"]`).waitFor({ timeout: 120_000 });
  const button = tab.getByRole("button", { name: "Roll", exact: true });
  const times = await repeated(15, async (index) => {
    await firstAbility(tab).click();
    await button.click({ trial: true });
    return button.evaluate(clickAndWait, `.entry[data-seq="${earlier + index + 1}"]`);
  });
  await tab.close();
  const time = median(times);
  const measure = `Click to card, median, after ${whole(earlier)} rolls`;
  return [measure, ms(time), target("100 ms", time <= 100)];
}

/** Runs in the page. */
async function clickAndWait(button, card) {
  const started = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(card) && performance.now() < started + 10_000);
  // A task that is queued during a frame runs once the frame has been drawn.
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}
