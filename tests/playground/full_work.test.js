// The reader's work is never lost, and goes to and from files and links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, conatus, folderWith, openTab } from "../browser/support.js";
import {
  addFile, address, choose, desktop, dialog, downloaded, editor, fileNames, fileOf, notice,
  openExample, openProject, press, projectNames, shows, textOf, upload, visit, write,
} from "./support.js";

const PROGRAM = '!go.\n+!go <- .print("déjà vu").\n';

function unzip(context, { buffer }) {
  const folder = folderWith(context, { "download.zip": buffer });
  execFileSync("python3", ["-m", "zipfile", "-e", "download.zip", "."], { cwd: folder });
  return folder;
}

test("work outlives a reload, a closed tab, an example and another step", async (context) => {
  const page = await visit(context);
  const step = await page.getByLabel("Step", { exact: true }).inputValue();
  const original = await textOf(page);
  await write(page, "mine(1).");
  await page.reload();
  await shows(page, "mine(1).");

  await editor(page).press("Control+End");
  await page.keyboard.type(" mine(2).");
  await page.close();
  const later = await openTab(context, page.context(), address);
  await shows(later, "mine(1). mine(2).");

  await openExample(later, "auction");
  await write(later, "// my auction");
  await openExample(later, "auction");
  await shows(later, "MAS auction");
  await press(later, "Tutorial");
  await press(later, "Next step");
  await later.getByLabel("Step", { exact: true }).selectOption(step);
  await shows(later, "mine(1). mine(2).");
  await press(later, "Show the original");
  assert.equal(await textOf(later), original);
  assert.equal((await projectNames(later)).length, 2);
  await openProject(later, "auction");
  await shows(later, "// my auction");
});

test("the tutorial goes on at the step that was last open, changed or not", async (context) => {
  const page = await visit(context);
  await write(page, "mine.");
  await press(page, "Next step");
  await editor(page, "prices.asl").waitFor();
  await openExample(page, "hello");
  await press(page, "Tutorial");
  await editor(page, "prices.asl").waitFor();
  await page.close();
  await editor(await openTab(context, page.context(), address), "prices.asl").waitFor();
});

test("two tabs follow each other, and keep both of two changes at once", async (context) => {
  const one = await visit(context, "example/hello");
  await write(one, "first");
  const other = await openTab(context, one.context(), address);
  await write(other, "second");
  await shows(one, "second");
  await write(one, "third");
  await shows(other, "third");

  // A tab that the browser has put to sleep hears nothing.
  await other.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await other.reload();
  await shows(other, "third");
  await write(one, "left");
  await write(other, "right");
  await Promise.any([one, other].map((page) =>
    notice(page).getByText("Both versions are kept").waitFor()));
  // Each tab hears of the other's copy a little later.
  for (const page of [one, other]) {
    await page.waitForFunction(() => {
      const ids = Object.keys(localStorage).filter((key) => key.startsWith("conatus.playground."))
        .map((key) => JSON.parse(localStorage.getItem(key)).id);
      return ids.length === 2 && ids[0] !== ids[1];
    });
  }
  for (const [page, text] of [[one, "left"], [other, "right"]]) {
    await page.reload();
    await shows(page, text);
  }
  assert.equal((await projectNames(one)).length, 2);
});

/** Gives a page, and the kinds of the questions that the browser has asked there. */
async function troubled(context, prepare) {
  const page = await (await browser(context, desktop)).newPage();
  const questions = [];
  page.on("dialog", (question) => questions.push(question.type()) && question.accept());
  await page.addInitScript(prepare);
  await page.goto(`${address}#example/hello`);
  return { page, questions };
}

test("with no storage the page says so, and still keeps and gives the work", async (context) => {
  const { page, questions } = await troubled(context, () => {
    Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Access is denied", "SecurityError"); },
    });
  });
  await write(page, "MAS mine { agents: hello; }");
  await page.getByRole("alert").getByText("does not let the page store anything").waitFor();
  await page.reload();
  assert.deepEqual(questions, ["beforeunload"]);
  await shows(page, "MAS mine");
  await openExample(page, "courier");
  await upload(page, await downloaded(page, "Download hello"));
  await shows(page, "audience(world)");
  await page.getByRole("tab", { name: "hello.mas2j" }).click();
  await shows(page, "MAS mine");
});

test("full storage is said, and deleting a project makes room", async (context) => {
  const { page, questions } = await troubled(context, () => undefined);
  const large = (name) => fileOf(name, `// ${name}\n${"x(1).\n".repeat(450_000)}`);
  await upload(page, large("old.txt"));
  await page.getByText("Saved in this browser").waitFor();
  await upload(page, large("new.txt"));
  await page.getByRole("alert").getByText("storage is full").waitFor();
  await page.getByText("Not saved", { exact: true }).waitFor();
  // The reader starts to leave, and stays.
  await page.evaluate(() => dispatchEvent(new Event("beforeunload")));

  await press(page, "Projects");
  await press(dialog(page).getByRole("listitem").filter({ hasText: "old" }), "Delete");
  await press(page.getByRole("dialog", { name: "Delete the project?" }), "Delete");
  await page.getByText("Saved in this browser").waitFor();
  assert.equal(await page.getByRole("alert").innerText(), "");
  await press(page, "Close");
  await shows(page, "// new.txt");
  await write(page, "// later");
  await page.reload();
  await shows(page, "// later");
  assert.deepEqual(await projectNames(page), ["new"]);
  assert.deepEqual(questions, []);
});

test("files are added, renamed and deleted, and their zip runs in a terminal", async (context) => {
  const page = await visit(context);
  await press(page, "Projects");
  await press(page, "New project");
  await addFile(page, "team/zoë.asl", PROGRAM);
  await press(page, "More for files");
  await press(page, "Rename");
  await dialog(page).getByLabel("Name").fill("agent.asl");
  await press(dialog(page), "Rename");
  assert.match(await dialog(page).getByLabel("Name").evaluate((input) => input.validationMessage),
    /already/);
  await dialog(page).getByLabel("Name").fill("team/zoe.asl");
  await press(dialog(page), "Rename");
  await page.getByRole("tab", { name: "agent.asl" }).click();
  await press(page, "More for files");
  await press(page, "Delete");
  await press(dialog(page), "Delete");
  await editor(page, "team/zoe.asl").waitFor();
  assert.deepEqual(await fileNames(page), ["zoe.asl"]);
  await page.getByLabel("Options").fill("--seed 7");

  const zip = await downloaded(page);
  assert.equal(zip.name, "My project.zip");
  assert.equal(conatus(unzip(context, zip), "run", "team/zoe.asl"), "[zoe] déjà vu\n");
  await upload(page, zip);
  await page.getByRole("button", { name: "My project (2)" }).waitFor();
  assert.equal(await textOf(page), PROGRAM);
  assert.equal(await page.getByLabel("Options").inputValue(), "--seed 7");
});

test("a folder is uploaded as people save it, and a code page is asked for", async (context) => {
  const folder = join(folderWith(context), "shop");
  mkdirSync(join(folder, "src"), { recursive: true });
  const windows = PROGRAM.replaceAll("\n", "\r\n");
  for (const [path, bytes] of Object.entries({
    "a.asl": `\uFEFF${windows}`,
    "b.asl": Buffer.from(`\uFEFF${windows}`, "utf16le"),
    "src/c.asl": Buffer.from([0x2f, 0x2f, 0xf7, 0xe0, 0xe9]),
    "A.class": Buffer.from([0xca, 0xfe, 0, 0]),
    ".DS_Store": "\0",
  })) writeFileSync(join(folder, path), bytes);
  const page = await visit(context);
  await upload(page, folder, "Upload a folder");
  await dialog(page).getByText("shop/src/c.asl is not UTF-8").waitFor();
  await dialog(page).getByLabel("Encoding").selectOption("windows-1251");
  assert.equal(await dialog(page).getByLabel("Sample").innerText(), "//чай");
  await press(page, "Use this encoding");
  await notice(page).getByText("Left out, as not text: shop/A.class.").waitFor();
  const texts = {};
  for (const name of await fileNames(page)) {
    await page.getByRole("tab", { name }).click();
    texts[name] = await textOf(page);
  }
  assert.deepEqual(texts, { "a.asl": PROGRAM, "b.asl": PROGRAM, "src/c.asl": "//чай" });

  await upload(page, fileOf("broken.zip", "PK"));
  await notice(page).getByText("Nothing was uploaded. broken.zip cannot be read").waitFor();
  assert.deepEqual(await projectNames(page), ["shop"]);
});

test("a file replaces another only if the reader agrees, and a drop never", async (context) => {
  const page = await visit(context, "example/hello");
  await page.getByRole("tab", { name: "hello.asl" }).click();
  for (const [answer, text] of [["Cancel", "audience(world)"], ["Replace", "déjà vu"]]) {
    await press(page, "More for files");
    await choose(page, "Add files from disk", fileOf("hello.asl", PROGRAM));
    await press(dialog(page), answer);
    await shows(page, text);
  }
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["dropped."], "hello.asl"));
    return dropped;
  });
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await shows(page, "dropped.");
  await openProject(page, "hello");
  await page.getByRole("tab", { name: "hello.asl" }).click();
  assert.equal(await textOf(page), PROGRAM);
});

test("a shared link opens beside the reader's own work of that name", async (context) => {
  const author = await visit(context);
  await write(author, "theirs.");
  await press(author, "Share");
  const link = await dialog(author).getByLabel("Link").inputValue();

  const reader = await visit(context);
  await write(reader, "mine.");
  const [name] = await projectNames(reader);
  await reader.goto(link);
  await shows(reader, "theirs.");
  assert.deepEqual(await projectNames(reader), [name]);
  await write(reader, "theirs, changed.");
  assert.deepEqual(await projectNames(reader), [name, `${name} (2)`]);
  await press(reader, "Tutorial");
  await shows(reader, "mine.");

  await reader.goto(link.slice(0, -9));
  await notice(reader).getByText("It was cut short").waitFor();
  assert.equal(await textOf(reader), "mine.");
});
