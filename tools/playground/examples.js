// Finds the projects in examples/ that need no native code, Java or other process.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

const NATIVE = /\.(c|cpp|java)$/;
const READ_BY_A_RUN = /\.(mas2j|asl|toml|csv)$/;
const DRAWS = /--view|environment: *world|posture::|navigation::/;

/** Leaves out the folders that are projects of their own. */
function pathsIn(root, folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) return [path];
    const inner = pathsIn(root, path);
    return inner.some((each) => each.endsWith(".mas2j")) ? [] : inner;
  }).sort();
}

/** The comment that a file starts with, up to the command that runs it or its page in docs/. */
function summaryOf({ text }) {
  const comment = /^(\/\/.*\n)*/.exec(text)[0].replace(/^\/\/ */gm, "");
  return comment.split(/conatus run|docs\//)[0].replace(/\s+/g, " ").trim();
}

function example(root, name) {
  const read = (path) => ({ path, text: readFileSync(join(root, path), "utf8") });
  const main = read(`${name}/${name}.mas2j`);
  const paths = pathsIn(root, name);
  if (paths.some((path) => NATIVE.test(path)) || /environment: *process/.test(main.text)) return [];
  const all = paths.filter((path) => READ_BY_A_RUN.test(path)).map(read);
  // A source that no other file names is there for a script.
  const isNamed = (path) => !path.endsWith(".asl") ||
    all.some((other) => other.path !== path && other.text.includes(posix.basename(path, ".asl")));
  const own = all.filter(({ path }) => path !== main.path && isNamed(path));
  const borrowed = own.flatMap(({ text }) => [...text.matchAll(/"(\.\.\/[^"]+)"/g)])
    .map(([, path]) => read(posix.join(name, path)));
  const files = [main, ...own, ...borrowed];
  const speed = / --speed \d+/.exec(main.text)?.[0] ?? "";
  return {
    project: { name, files, options: `${name} --clock virtual${speed}` },
    summary: files.map(summaryOf).find(Boolean),
    hasScene: files.some(({ text }) => DRAWS.test(text)),
  };
}

export function examplesIn(root) {
  return readdirSync(root).filter((name) => existsSync(join(root, name, `${name}.mas2j`))).sort()
    .flatMap((name) => example(root, name))
    .sort((one, other) => (other.project.name === "hello") - (one.project.name === "hello"));
}
