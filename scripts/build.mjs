// Builds the page and the Foundry module's zip into the folder that the server hands out.

import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import buildFoundryModule from "../foundry-module/build.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const page = join(root, "web", "page");
const staticFolder = join(root, "server", "rollwire", "static");

await rm(staticFolder, { recursive: true, force: true });
await mkdir(staticFolder, { recursive: true });

// The oldest that the page is built for. Chromium 103 is the browser inside OBS 28 to 30.
const BROWSERS = ["chrome 103", "firefox 121", "safari 16.4"];

const entry = join(page, "main.tsx");

/**
 * esbuild makes a chunk for each set of views that share some code, and on a slow line every file
 * costs a round trip. If each lazy view imports the whole page, all that loads first is one chunk,
 * apart from what `opening.ts` needs.
 */
const oneFirstChunk = {
  name: "one first chunk",
  setup(bundler) {
    const lazyViews = new Set();
    bundler.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return;
      const view = await bundler.resolve(path, { kind: "import-statement", resolveDir });
      lazyViews.add(view.path);
    });
    bundler.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
      if (!lazyViews.has(path)) return;
      const contents = `${await readFile(path, "utf8")}\nimport ${JSON.stringify(entry)};`;
      return { contents, loader: "default" };
    });
  },
};

const { metafile, outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: { page: entry, opening: join(page, "opening.ts") },
  outdir: staticFolder,
  write: false,
  bundle: true,
  splitting: true,
  plugins: [oneFirstChunk],
  minify: true,
  format: "esm",
  target: BROWSERS.map((browser) => browser.replace(" ", "")),
  loader: { ".woff2": "file", ".svg": "file" },
  // The server lets browsers keep a file for good if its name has this form.
  entryNames: "[name].[hash]",
  chunkNames: "[name].[hash]",
  assetNames: "[name].[hash]",
  metafile: true,
  logLevel: "warning",
});
const outputs = Object.entries(metafile.outputs);
const [, { cssBundle }] = outputs.find(([, { entryPoint }]) => entryPoint === "web/page/main.tsx");
/** The name of the built file that has a source's code. An entry point's own only imports it. */
const fileWith = (source, ending) =>
  basename(
    outputs.find(
      ([path, { inputs }]) => path.endsWith(ending) && `web/page/${source}` in inputs,
    )[0],
  );

// The page's one style sheet has the styles of the lazy views too, so theirs are not written.
for (const { path, contents, text } of outputFiles) {
  if (path.endsWith(".js")) await writeWithBrotli(path, throughImportPart(text));
  else if (!path.endsWith(".css")) await writeFile(path, contents);
}
const styles = await writeStyles(outputFiles.find(({ path }) => path === join(root, cssBundle)));
const tags = [
  // With `async` it does not wait for the style sheet.
  `<script type="module" async src="${fileWith("opening.ts", ".js")}"></script>`,
  `<script type="module" src="${fileWith("main.tsx", ".js")}"></script>`,
  `<link rel="stylesheet" href="${styles}">`,
];
const html = await readFile(join(page, "index.html"), "utf8");
await writeFile(
  join(staticFolder, "index.html"),
  html
    .replace("icon.svg", fileWith("public/icon.svg", ".svg"))
    .replace("<!-- built files -->", tags.join("\n    ")),
);
await cp(join(page, "public"), staticFolder, { recursive: true });
await writeFile(join(staticFolder, "licences.txt"), await licences(Object.keys(metafile.inputs)));
await buildFoundryModule(staticFolder);

async function writeWithBrotli(path, contents) {
  await writeFile(path, contents);
  await writeFile(`${path}.br`, brotliCompressSync(contents));
}

/** See `web/page/parts.ts`. A file's hash covers those that it imports, so it still holds. */
function throughImportPart(code) {
  const first = importsOf(fileWith("main.tsx", ".js"));
  return code.replace(/\bimport\("\.\/([^"]+)"\)/g, (_, name) => {
    const rest = importsOf(name).filter((each) => each !== name && !first.includes(each));
    return `importPart("./${name}",${JSON.stringify(rest.map((each) => `./${each}`))})`;
  });
}

/** The names of a built file and of all that loads with it. */
function importsOf(name) {
  const [, { imports }] = outputs.find(([path]) => basename(path) === name);
  const direct = imports.filter(({ kind }) => kind === "import-statement");
  return [...new Set([name, ...direct.flatMap(({ path }) => importsOf(basename(path)))])];
}

/** Rewrites what the oldest browsers lack, such as `light-dark()`. Returns the file's name. */
async function writeStyles({ path, contents }) {
  const targets = browserslistToTargets(BROWSERS);
  const { code } = transform({ filename: path, code: contents, minify: true, targets });
  const hash = createHash("sha256").update(code).digest("hex").slice(0, 8).toUpperCase();
  await writeWithBrotli(join(staticFolder, `page.${hash}.css`), code);
  return `page.${hash}.css`;
}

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
