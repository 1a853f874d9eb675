// Files on the disk that are not UTF-8.
import assert from "node:assert/strict";
import test from "node:test";

import { Editor } from "./support.js";

const files = {
  "a.asl": '{ include("lib.asl") }\n!café.\n',
  "lib.asl": Buffer.from("// é\n+!café.\n", "latin1"),
};

test("an include that is not UTF-8 is underlined, with the remedy", async (context) => {
  const editor = await Editor.start(context, files);
  const arrival = editor.next("lib.asl");
  await editor.open("a.asl");
  const [found] = await arrival;
  assert.deepEqual(found.range.start, { line: 1, character: 5 });
  assert.match(found.message, /not UTF-8.*--encoding NAME/s);
});

test("--encoding is for the disk, and the editor's text stays as it is", async (context) => {
  const editor = await Editor.start(context, files, ["--encoding=windows-1252"]);
  assert.deepEqual(await editor.open("a.asl"), []);
  const [place] = await editor.ask("definition", "a.asl", { line: 1, character: 2 });
  assert.equal(place.uri, editor.uri("lib.asl"));
});
