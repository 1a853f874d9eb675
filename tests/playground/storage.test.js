// The playground's storage, with tabs that hear of each other late.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./modules.js";

const { Store, Workspace } = await load("store", "workspace");

const saying = (text, name = "shop") => ({ name, files: [{ path: "a.asl", text }], options: "" });
const textsIn = (store) => store.list().map(({ project }) => project.files[0].text).sort();

/** Like localStorage, its own keys are those of its items. */
function storageOf(room = () => Infinity) {
  return Object.create({
    getItem(key) { return this[key] ?? null; },
    removeItem(key) { delete this[key]; },
    setItem(key, text) {
      if (Object.values(this).join("").length + text.length > room())
        throw new DOMException("", "QuotaExceededError");
      this[key] = text;
    },
  });
}

function tabOn(storage) {
  const store = new Store(() => storage);
  const changes = [];
  return { store, changes, workspace: new Workspace(store, (what) => changes.push(what)) };
}

function twoTabsOnOneProject() {
  const storage = storageOf();
  const [one, other] = [tabOn(storage), tabOn(storage)];
  one.workspace.edit(saying("first"));
  other.workspace.open(other.store.list()[0]);
  return { storage, one, other };
}

test("a project that is only looked at is not stored, and many edits leave one item", () => {
  const storage = storageOf();
  const { workspace } = tabOn(storage);
  workspace.preview(saying("example"));
  assert.deepEqual(Object.keys(storage), []);
  for (const text of ["a", "ab", "abc"]) workspace.edit(saying(text));
  assert.equal(Object.keys(storage).length, 1);
  assert.deepEqual(textsIn(tabOn(storage).store), ["abc"]);
});

test("a project with the name of another gets a name of its own", () => {
  const { store, workspace } = tabOn(storageOf());
  workspace.edit(saying("mine"));
  workspace.preview(saying("theirs"));
  workspace.edit(saying("theirs, changed"));
  assert.equal(workspace.project.name, "shop (2)");
  assert.deepEqual(textsIn(store), ["mine", "theirs, changed"]);
});

test("a tab follows another's edits", () => {
  const { one, other } = twoTabsOnOneProject();
  one.workspace.edit(saying("second"));
  one.workspace.edit(saying("third"));
  other.workspace.catchUp();
  assert.equal(other.workspace.project.files[0].text, "third");
  other.workspace.edit(saying("fourth"));
  assert.deepEqual(textsIn(one.store), ["fourth"]);
});

test("two tabs that edit before they hear of each other both keep their work", () => {
  const { one, other } = twoTabsOnOneProject();
  one.workspace.edit(saying("left"));
  other.workspace.edit(saying("right"));
  one.workspace.catchUp();
  assert.deepEqual(textsIn(one.store), ["left", "right"]);
  assert.equal(other.changes.at(-1), "copied");
  assert.deepEqual([one.workspace.project, other.workspace.project],
    [saying("left"), saying("right", "shop (2)")]);
});

test("a project that another tab deletes stays open, and an edit stores it again", () => {
  const { one, other } = twoTabsOnOneProject();
  one.store.remove(one.workspace.revision);
  other.workspace.catchUp();
  assert.equal(other.changes.at(-1), "deleted elsewhere");
  other.workspace.edit(saying("first, again"));
  assert.deepEqual(textsIn(one.store), ["first, again"]);
});

test("full storage keeps the last save, and takes the rest once there is room", () => {
  let room = 1000;
  const storage = storageOf(() => room);
  const { store, workspace } = tabOn(storage);
  workspace.edit(saying("small"));
  for (const letter of "xy") workspace.edit(saying(letter.repeat(2000)));
  assert.equal(store.problem, "full");
  assert.deepEqual(textsIn(tabOn(storage).store), ["small"]);
  assert.deepEqual(textsIn(store), ["y".repeat(2000)]);
  room = Infinity;
  store.keep([]);
  assert.equal(store.problem, undefined);
  assert.equal(Object.keys(storage).length, 1);
  assert.deepEqual(textsIn(tabOn(storage).store), ["y".repeat(2000)]);
});

test("an item that cannot be read is left as it is", () => {
  const storage = storageOf();
  storage.setItem("conatus.playground.broken", "{");
  const { store, workspace } = tabOn(storage);
  workspace.edit(saying("fine"));
  assert.deepEqual(textsIn(store), ["fine"]);
  assert.equal(storage.getItem("conatus.playground.broken"), "{");
});
