// Writes index.html and playground/ into a folder, beside the engine:  node bundle.js FOLDER
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { examplesIn } from "./examples.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

if (process.argv.length !== 3) {
  console.error("usage: node bundle.js FOLDER");
  process.exit(2);
}
const folder = resolve(process.argv[2], "playground");
rmSync(folder, { recursive: true, force: true });
mkdirSync(join(folder, "examples"), { recursive: true });

const examples = examplesIn(beside("../../examples"));
for (const { project } of examples)
  writeFileSync(join(folder, "examples", `${project.name}.json`), JSON.stringify(project));

// The manual's pictures would double the size of the page.
const docs = beside("../../docs");
const manual = readdirSync(docs).filter((name) => name.endsWith(".md"));
for (const name of manual) cpSync(join(docs, name), join(folder, "manual", name));

const { metafile } = buildSync({
  absWorkingDir: beside("../.."),
  entryPoints: { main: beside("page/main.ts"), viewer: beside("page/viewer_main.ts") },
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  loader: { ".md": "text" },
  define: {
    MANUAL_FILES: JSON.stringify(manual),
    EXAMPLES: JSON.stringify(
      examples.map(({ project, ...rest }) => ({ name: project.name, ...rest }))),
  },
  outdir: folder,
});
cpSync(beside("page/index.html"), join(folder, "../index.html"));
cpSync(beside("page/viewer.html"), join(folder, "viewer.html"));

const packages = new Set(Object.keys(metafile.inputs)
  .flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
writeFileSync(join(folder, "licences.txt"), [...packages].sort().map((path) => {
  const home = beside(`../../${path}`);
  const licence = readdirSync(home).find((name) => /^licen[cs]e/i.test(name));
  return `${path.replace("node_modules/", "")}\n\n${readFileSync(join(home, licence), "utf8")}`;
}).join("\n\n"));
