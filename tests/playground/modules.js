// Loads the playground's TypeScript into Node.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** All that these modules export. */
export function load(...names) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: names.map((name) => `export * from "./${name}";`).join("\n"),
      resolveDir: fileURLToPath(new URL("../../tools/playground/page", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
