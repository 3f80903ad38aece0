/** A token's picture for each colour and emblem, drawn from the page's own. Foundry wants a file. */

import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const KIT = fileURLToPath(new URL("../web/kit/", import.meta.url));

async function emblems() {
  const { outputFiles } = await build({
    stdin: { contents: 'export { EMBLEMS } from "./Face";', resolveDir: KIT },
    write: false,
    bundle: true,
    format: "esm",
    loader: { ".css": "empty" },
  });
  const { EMBLEMS } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  return Object.entries(EMBLEMS);
}

function stroke([tag, attributes]) {
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return `<${tag} ${written.join(" ")}/>`;
}

// Without a width and a height, Firefox cannot make a texture of it.
const picture = (
  hue,
  strokes,
) => `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="-10 -10 44 44">
<circle cx="12" cy="12" r="21" fill="#14110d" stroke="${hue}" stroke-width="1.6"/>
<circle cx="12" cy="12" r="18.4" fill="${hue}" opacity=".75"/>
<g fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">${strokes.map(stroke).join("")}</g>
</svg>`;

/** As `[path in the module, text]`. */
export async function drawFaces() {
  const styles = await readFile(`${KIT}face.css`, "utf8");
  const hues = [...styles.matchAll(/\.hue-(\w+) \{\s*--hue: (#\w+)/g)];
  return (await emblems()).flatMap(([emblem, strokes]) =>
    hues.map(([, colour, hue]) => [`faces/${colour}-${emblem}.svg`, picture(hue, strokes)]),
  );
}
