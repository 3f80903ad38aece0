// Builds the page and the Foundry module's zip into the folder that the server hands out.
import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import buildFoundryModule from "../foundry-module/build.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const page = join(root, "web", "page");
const staticFolder = join(root, "server", "rollwire", "static");

await rm(staticFolder, { recursive: true, force: true });
await mkdir(staticFolder, { recursive: true });

await build({
  absWorkingDir: root,
  entryPoints: { page: join(page, "main.tsx") },
  outdir: staticFolder,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
await cp(join(page, "index.html"), join(staticFolder, "index.html"));
await cp(join(page, "public"), staticFolder, { recursive: true });
await buildFoundryModule(staticFolder);
