// Links, uploads and command lines.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { load } from "./modules.js";

const { lineOf, packed, runWords, unpacked, uploaded, wordsOf, zipped } =
  await load("archive", "command_line", "sharing", "uploads");

const TEXT = '// café\n!go.\n+!go <- .print("naïve").\n';
const linkOf = (data) => deflateSync(JSON.stringify(data)).toString("base64url");
const upload = (path, bytes) => ({ path, size: bytes.length, read: async () => new Blob([bytes]) });
const neverAsked = (path) => assert.fail(`it asked about ${path}`);

/** Made by Python. Each name is bytes, which have no mark of their encoding, as on macOS. */
function zipOf(entries) {
  const script = `
import io, json, sys, zipfile
class Unmarked(zipfile.ZipInfo):
    def _encodeFilenameFlags(self): return self.filename.encode("latin-1"), self.flag_bits
made = io.BytesIO()
with zipfile.ZipFile(made, "w") as archive:
    for name, text in json.load(sys.stdin): archive.writestr(Unmarked(name), text)
sys.stdout.buffer.write(made.getvalue())`;
  const input = JSON.stringify(
    entries.map(([name, text]) => [Buffer.from(name).toString("latin1"), text]));
  return execFileSync("python3", ["-c", script], { input });
}

test("a link gives the project back, but never as a step of the reader's tutorial", async () => {
  const project = { name: "é 😀", files: [{ path: "a/b.asl", text: TEXT }], options: "--seed 1" };
  assert.deepEqual(await unpacked(await packed(project)), project);
  assert.deepEqual(await unpacked(linkOf({ ...project, lesson: "x", id: "y" })), project);
});

test("a link that is cut, too large or not a project is refused with the cause", async () => {
  const withFiles = (...paths) =>
    linkOf({ name: "", options: "", files: paths.map((path) => ({ path, text: "" })) });
  for (const [link, cause] of [
    [withFiles("a.asl").slice(0, -4), /cut short/],
    ["%%%", /cut short/],
    [linkOf(null), /no project/],
    [linkOf({ name: "", options: "", files: [7] }), /no name or no text/],
    [withFiles("../a.asl"), /stays inside the project/],
    [withFiles("/a.asl"), /stays inside the project/],
    [withFiles("a.asl", "a.asl"), /already/],
    [withFiles("a", "a/b"), /a folder/],
    [linkOf(" ".repeat(33 * 2 ** 20)), /more than 32 MB/],
  ]) await assert.rejects(unpacked(link), cause);
});

test("byte order marks, UTF-16 and any line ends give the same text", async () => {
  const utf16 = Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const bytes of [
    Buffer.from(`\uFEFF${TEXT}`), Buffer.from(TEXT.replaceAll("\n", "\r\n")),
    Buffer.from(TEXT.replaceAll("\n", "\r")), utf16, Buffer.from(utf16).swap16(),
  ]) {
    const { files } = await uploaded([upload("a.asl", bytes)], neverAsked);
    assert.deepEqual(files, [{ path: "a.asl", text: TEXT }]);
  }
});

test("an encoding that has no mark is asked for, and never guessed", async () => {
  for (const [written, name] of [["latin1", "windows-1252"], ["utf16le", "utf-16le"]]) {
    const uploads = [upload("a.asl", Buffer.from(TEXT, written))];
    assert.equal((await uploaded(uploads, async () => name)).files[0].text, TEXT);
    assert.equal(await uploaded(uploads, async () => undefined), undefined);
  }
});

test("a zip from macOS or Windows gives only the project's files", async () => {
  const zip = zipOf([
    ["shop/", ""], ["shop/cafe\u0301.asl", TEXT], ["__MACOSX/shop/._café.asl", "\0\x05"],
    ["shop/.DS_Store", "\0"], ["shop\\src\\b.asl", "b."], ["shop/Thumbs.db", "\0"],
    [Buffer.from("shop/gr\x81n.asl", "latin1"), "g."], ["shop/A.class", "\0\0"],
  ]);
  assert.deepEqual(await uploaded([upload("My shop.ZIP", zip)], neverAsked), {
    name: "My shop", options: undefined, leftOut: ["shop/A.class"],
    files: [
      { path: "shop/café.asl", text: TEXT }, { path: "shop/grün.asl", text: "g." },
      { path: "shop/src/b.asl", text: "b." },
    ],
  });
});

test("a zip that is damaged, or reaches outside, is refused with the cause", async () => {
  const good = zipOf([["a.asl", "price(3)."]]);
  const changed = Buffer.from(good.toString("latin1").replace("(3)", "(4)"), "latin1");
  for (const [zip, cause] of [
    [good.subarray(0, 40), /p\.zip cannot be read/],
    [changed, /a\.asl cannot be read/],
    [zipOf([["../a.asl", ""]]), /p\.zip cannot be read|stays inside the project/],
    [zipOf([["a.png", "\0"]]), /no text file/],
  ]) await assert.rejects(uploaded([upload("p.zip", zip)], neverAsked), cause);
});

test("a download comes back with its options", async () => {
  const zip = await zipped({ "é/a.asl": TEXT }, "é/a.asl --seed 1");
  const bytes = new Uint8Array(await zip.arrayBuffer());
  assert.deepEqual(await uploaded([upload("p.zip", bytes)], neverAsked), {
    name: "p", files: [{ path: "é/a.asl", text: TEXT }], options: "é/a.asl --seed 1", leftOut: [],
  });
});

test("options that name no file run the project file, or else each agent's source", () => {
  const words = (options, files) => runWords({
    options, files: Object.entries(files).map(([path, text]) => ({ path, text })),
  }).slice(1);
  const sources = {
    "a.asl": '{ include("inc/b.asl") }', "inc/b.asl": "", "c d.asl": "", "t.asl": "@[test] +!t.",
  };
  assert.deepEqual(words("--seed 1", sources), ["a.asl", "c d.asl", "--seed", "1"]);
  assert.deepEqual(words('--seed 1 "c d.asl"', sources), ["--seed", "1", "c d.asl"]);
  assert.deepEqual(words("mispelt.asl", sources), ["mispelt.asl"]);
  assert.deepEqual(words("", { ...sources, "x/y/q.mas2j": "", "x/p.mas2j": "" }), ["x/p.mas2j"]);
  const awkward = ["it's", 'a "b"', "", "c d"];
  assert.deepEqual(wordsOf(lineOf(awkward)), awkward);
});
