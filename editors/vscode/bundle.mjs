// Makes the one file that VS Code loads. Its packages come from the repository's root.
import { build } from "esbuild";

await build({
  entryPoints: ["extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
