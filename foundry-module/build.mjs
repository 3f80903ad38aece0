import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { drawFaces } from "./faces.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Writes `foundry/rollwire.zip` under the server's static folder. */
export default async function buildFoundryModule(staticFolder) {
  const { outputFiles } = await build({
    entryPoints: { rollwire: here("src/main.ts") },
    outdir: "unwritten",
    write: false,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    loader: { ".woff2": "dataurl" },
    // Foundry files a sheet under the name of its class.
    keepNames: true,
  });
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;
  // The views' styles travel inside the script, which puts them in each window's shadow root.
  const script = `const VIEW_STYLES = ${JSON.stringify(output(".css"))};\n${output(".js")}`;

  const project = await readFile(here("../pyproject.toml"), "utf8");
  const version = project.match(/^version = "(.+)"/m)[1];
  const fields = JSON.parse(await readFile(here("module.json"), "utf8"));
  const manifest = JSON.stringify({ ...fields, version }, null, 2);

  const faces = (await drawFaces()).map(([path, text]) => [path, strToU8(text)]);
  const zip = zipSync({
    "module.json": strToU8(manifest),
    "rollwire.js": strToU8(script),
    "foundry.css": await readFile(here("foundry.css")),
    LICENSE: await readFile(here("../LICENSE")),
    "licences.txt": await readFile(join(staticFolder, "licences.txt")),
    "lang/en.json": await readFile(here("lang/en.json")),
    ...Object.fromEntries(faces),
  });
  const folder = join(staticFolder, "foundry");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "rollwire.zip"), zip);
}
