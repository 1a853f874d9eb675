// Writes the whole page as a list of C++ string literals:  node bundle.js OUTPUT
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
// MSVC takes at most 16,380 bytes in a literal, and a character has up to four.
const literal = (piece) => `R"conatus_page(${piece})conatus_page",\n`;
writeFileSync(process.argv[2], page.match(/.{1,4000}/gsu).map(literal).join(""));
