// Writes the whole page as one C++ string literal:  node bundle.js OUTPUT
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

const { outputFiles } = buildSync({
  entryPoints: [beside("main.ts")],
  bundle: true,
  minify: true,
  target: "es2022",
  outdir: "unwritten",
  write: false,
});
const bundled = (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text;

const page = readFileSync(beside("index.html"), "utf8")
  .replace("<style></style>", () => `<style>${bundled(".css")}</style>`)
  .replace("<script></script>", () => `<script>${bundled(".js")}</script>`);
writeFileSync(process.argv[2], `R"conatus_page(${page})conatus_page"\n`);
