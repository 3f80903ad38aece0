// The page's weight, and how soon a click on Roll is a card on screen.
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { median, ms, printTable, repeated, target, whole } from "../figures.mjs";
import { withServer } from "../processes.mjs";
import { connect, openTable, rollUpTo } from "../tables.mjs";

export async function page({ brief }) {
  const rows = await withServer("SQLite", async (server) => {
    const script = await fetch(`http://127.0.0.1:${server.port}/page.js`);
    const size = gzipSync(await script.arrayBuffer()).length / 1000;
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = ["--disable-background-networking"];
    const browser = await chromium.launch({ executablePath, args });
    try {
      return [
        ["The script, gzipped", `${whole(size)} KB`, target("under 100 KB", size < 100)],
        await clicking(server, browser, 500),
        ...(brief ? [] : [await clicking(server, browser, 5000)]),
      ];
    } finally {
      await browser.close();
    }
  });
  printTable("The page", ["Measure", "Rollwire", "Target"], rows);
}

/** The page is open through all the earlier rolls, as it is in a long evening. */
async function clicking(server, browser, earlier) {
  const table = await openTable(server);
  const tab = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await tab.goto(`http://127.0.0.1:${server.port}/#seat=${table.seats[0].token}`);
  await tab.getByRole("button", { name: "Use Skill 0", exact: true }).click();
  const seats = await connect(server, table);
  await rollUpTo(earlier, seats);
  seats.room.close();
  await tab.locator(`.entry[data-seq="${earlier}"]`).waitFor({ timeout: 120_000 });
  const button = tab.getByRole("button", { name: /^Roll\b/ }).first();
  const times = await repeated(15, async (index) => {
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
