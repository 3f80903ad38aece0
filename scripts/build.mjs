// Builds the page and the Foundry module's zip into the folder that the server hands out.
import { existsSync } from "node:fs";
import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const page = join(root, "web", "page");
const staticFolder = join(root, "server", "rollwire", "static");

await rm(staticFolder, { recursive: true, force: true });
await mkdir(staticFolder, { recursive: true });

if (existsSync(join(page, "main.tsx"))) {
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
}
if (existsSync(join(page, "public"))) {
  await cp(join(page, "public"), staticFolder, { recursive: true });
}
if (existsSync(join(root, "foundry-module", "build.mjs"))) {
  const { default: buildModule } = await import("../foundry-module/build.mjs");
  await buildModule(staticFolder);
}
