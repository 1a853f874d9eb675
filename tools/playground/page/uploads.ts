// Turns the files that a reader chooses into a project's text.
import { unzipped, type Upload } from "./archive";
import {
  baseName, commonFolder, MOST_BYTES, MOST_FILES, pathProblem, type ProjectFile,
} from "./project";

export interface Uploaded {
  name: string;
  files: ProjectFile[];
  options?: string;
  /** The paths of the files that are not text. */
  leftOut: string[];
}

/** Asks the reader for the encoding of a file that is not UTF-8. Nothing means to give up. */
export type AskEncoding = (path: string, bytes: Uint8Array) => Promise<string | undefined>;

// What systems, editors and Gradle leave in a folder.
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^./]|(Thumbs\.db|desktop\.ini)$)/i;
const ALWAYS_TEXT = /\.(asl|mas2j|jcm|toml|csv|tsv|txt|md|java)$/i;

export function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

function markedEncoding([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

async function explained<Result>(path: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error: Error) => {
    throw new Error(`${path} cannot be read: ${error.message}.`);
  });
}

/** Gives nothing if the reader gives up. Throws an Error whose message is for the reader. */
export async function uploaded(chosen: Upload[], ask: AskEncoding): Promise<Uploaded | undefined> {
  let options: string | undefined;
  const all: Upload[] = [];
  for (const upload of chosen) {
    const isZip = /^[^/]*\.zip$/i.test(upload.path);
    const zip = isZip ? await explained(upload.path, upload.read().then(unzipped)) : undefined;
    options ??= zip?.options;
    for (const each of zip?.uploads ?? [upload]) if (!CLUTTER.test(each.path)) all.push(each);
  }
  if (all.length > MOST_FILES || all.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new Error(`A project can have ${MOST_FILES} files, and ${MOST_BYTES / 2 ** 20} MB.`);

  const files: ProjectFile[] = [];
  const leftOut: string[] = [];
  for (const upload of all.sort((one, other) => (one.path < other.path ? -1 : 1))) {
    // macOS takes a letter and its accent apart, which the text that names the file does not.
    const path = upload.path.replace(/^\.\//, "").normalize();
    const problem = pathProblem(path, files.map((file) => file.path));
    if (problem) throw new Error(`${path} cannot be added. ${problem}`);
    const bytes = new Uint8Array(await (await explained(path, upload.read())).arrayBuffer());
    let text = decoded(bytes, markedEncoding(bytes));
    if (text === undefined && ALWAYS_TEXT.test(path)) {
      const encoding = await ask(path, bytes);
      if (!encoding) return undefined;
      text = decoded(bytes, encoding);
    }
    if (text === undefined) leftOut.push(path);
    else files.push({ path, text });
  }
  if (!files[0]) throw new Error("There is no text file in it.");

  const folder = commonFolder(files.map(({ path }) => path));
  const main = files.find(({ path }) => /\.(mas2j|jcm)$/.test(path)) ?? files[0];
  const source = chosen.length === 1 ? chosen[0]?.path : folder.slice(0, -1) || main.path;
  return { name: baseName(source ?? "").replace(/\.\w+$/, ""), files, options, leftOut };
}
