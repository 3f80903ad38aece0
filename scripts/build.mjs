// Builds the page and the Foundry module's zip into the folder that the server hands out.
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import buildFoundryModule from "../foundry-module/build.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const page = join(root, "web", "page");
const staticFolder = join(root, "server", "rollwire", "static");

await rm(staticFolder, { recursive: true, force: true });
await mkdir(staticFolder, { recursive: true });

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: { page: join(page, "main.tsx") },
  outdir: staticFolder,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  logLevel: "warning",
});
await cp(join(page, "index.html"), join(staticFolder, "index.html"));
await cp(join(page, "public"), staticFolder, { recursive: true });
await writeFile(join(staticFolder, "licences.txt"), await licences(Object.keys(metafile.inputs)));
await buildFoundryModule(staticFolder);

/** The packages in a bundle ask that their notices travel with it. */
async function licences(inputs) {
  const packages = new Set(
    inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]),
  );
  const notices = [];
  for (const folder of [...packages].filter(Boolean).sort()) {
    const file = (await readdir(join(root, folder))).find((name) => /^licen[cs]e/i.test(name));
    const name = folder.split("node_modules/").at(-1);
    notices.push(`${name}\n\n${await readFile(join(root, folder, file), "utf8")}`);
  }
  return notices.join("\n\n");
}
