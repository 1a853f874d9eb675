// Checking, running, stopping and debugging in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { kitchen } from "../browser/scenes.js";
import { browser, openTab } from "../browser/support.js";
import {
  addFile, address, checker, dialog, downloaded, editor, fileNames, markup, notice, openExample,
  output, press, printed, run, textOf, viewer, visit, write,
} from "./support.js";

function shared(files, options = "", name = "shared") {
  const project =
    { name, options, files: Object.entries(files).map(([path, text]) => ({ path, text })) };
  return `shared/${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

const region = (page, name) => viewer(page).getByRole("region", { name, exact: true });

test("the checker follows typing, across files, and leads to the place", async (context) => {
  const page = await visit(context, shared({ "ann.asl": "!go.\n+!go <- .print(hi).\n" }));
  await checker(page).getByText("finds no mistakes").waitFor();
  await write(page, '{ include("more.asl") }\n!go.\n+!go <- .print("😀"); !gret.');
  await addFile(page, "more.asl", "+!greet <- .print(hello).");
  await checker(page).getByRole("button", { name: /ann\.asl:3 .*!gret.*did you mean greet/s })
    .click();
  assert.equal(await editor(page, "ann.asl").locator(".cm-lintRange-warning").last().innerText(),
    "gret");
  await page.keyboard.press("End");
  for (const key of ["ArrowLeft", "ArrowLeft", "e"]) await page.keyboard.press(key);
  await checker(page).getByText("finds no mistakes").waitFor();
  assert.equal(await run(page), "[ann] 😀\n[ann] hello\n");
});

test("actions are suggested and explained, but a full stop is only that", async (context) => {
  const page = await visit(context, shared({ "ann.asl": "" }));
  await editor(page).pressSequentially("+!go <- .broadc");
  await page.getByRole("option", { name: /^\.broadcast/ }).waitFor();
  // The list ignores keys in its first moments.
  await page.waitForTimeout(300);
  await page.keyboard.press("Tab");
  await page.keyboard.type("(tell, hi).\n", { delay: 150 });
  assert.equal(await textOf(page), "+!go <- .broadcast(tell, hi).\n");
  await editor(page).getByText(".broadcast").hover();
  await page.getByText("Sends a message to every other agent.").waitFor();
});

test("a failure leads to its line, and what a run writes can be downloaded", async (context) => {
  const page = await visit(context, shared({ "a.asl": "", "b.asl": "!go.\n\n+!go <- .fail.\n" },
    "--trace run.jsonl"));
  assert.match(await run(page), /^b\.asl:3:9: error/);
  await press(output(page), "b.asl:3:9");
  await page.keyboard.insertText("here; ");
  assert.match(await editor(page, "b.asl").innerText(), /<- here; \.fail/);
  const { buffer } = await downloaded(page, "Download the file that it wrote");
  assert.ok(buffer.includes("run.jsonl"));
});

test("an agent that is added to a lesson runs, even if its name lacks .asl", async (context) => {
  const page = await visit(context);
  await press(page, "New file");
  await dialog(page).getByLabel("Name").fill("bob");
  await page.keyboard.press("Enter");
  await editor(page, "bob.asl").waitFor();
  await page.keyboard.insertText("!go. +!go <- .wait(100); .print(too).");
  assert.equal(await run(page), "[hello] hello, world\n[bob] too\n");
});

test("the output says what a silent run is doing, or why there is none", async (context) => {
  const page = await visit(context, shared({ "a.asl.txt": "" }));
  const says = (text) => output(page).getByRole("status").getByText(text).waitFor();
  await press(page, "▶ Run");
  await says("a name that ends in .asl");

  const held = [];
  await page.route("**/conatus.wasm", (route) => held.push(route));
  await page.goto(`${address}#${shared({ "a.asl": "!go. +!go <- .wait(1e7)." })}`);
  await Promise.all([page.waitForRequest("**/conatus.wasm"), page.reload()]);
  await press(page, "▶ Run");
  await says("Loading…");
  await press(page, "■ Stop");
  await says("Stopped.");
  await press(page, "▶ Run");
  await held.at(-1).continue();
  await says("Running…");
  await write(page, "other.");
  await says("does not have your latest changes");
});

const ENDLESS = {
  "a loop": "!go. +!go <- .print(started); !count(0). +!count(N) <- !count(N + 1).",
  "a query": "!go. +!go <- .print(started); .wait(10); " +
    "?(.range(A, 1, 1e9) & .range(B, 1, 1e9) & A + B < 0).",
  "a flood of lines": "!go(0). +!go(N) <- .print(started, N); !go(N + 1).",
  "a flood of long lines": `!go. +!go <- .print(started, "${"wide ".repeat(4000)}"); !go.`,
  "a flood of failures": "!go. +!go <- .print(started); !!lost; !go.",
};

test("an endless program leaves the page at work, and Stop ends it", async (context) => {
  const page = await visit(context, shared({ "a.asl": "" }));
  for (const [kind, program] of Object.entries(ENDLESS)) {
    for (const button of ["▶ Run", "Watch"]) {
      await context.test(`${kind}, by ${button}`, async () => {
        await write(page, program);
        await press(page, button);
        await output(page).getByText("started").first().waitFor();
        await page.waitForTimeout(1000);
        await editor(page).press("Control+End");
        await page.keyboard.type(" // typed");
        await editor(page).getByText("// typed").waitFor();
        await press(page, "■ Stop");
        assert.ok((await printed(page, /^Stopped/)).length <= 200_000);
      });
    }
  }
  await write(page, "!go. +!go <- for (.range(N, 1, 50000)) { .print(N) }.");
  const last = Array.from({ length: 2000 }, (_, index) => `[a] ${48001 + index}\n`).join("");
  assert.equal(await run(page), last);
  await output(page).getByText("earlier lines are left out").waitFor();
});

test("the debugger stops on a line, answers a query and steps back", async (context) => {
  const page = await visit(context, shared({
    "till.asl": "cash(10).\n!pay(3).\n" +
      "+!pay(Sum) : cash(Cash)\n <- -+cash(Cash - Sum);\n .print(paid).",
  }));
  await press(page, "Debug");
  await press(viewer(page), "Breakpoint on line 5");
  await region(page, "Breakpoints").getByText("till.asl:5").waitFor();
  await press(viewer(page), "Play");
  await region(page, "Intentions").getByText("Sum = 3").waitFor();
  await viewer(page).getByLabel("Query or goal").fill("cash(Left)");
  await page.keyboard.press("Enter");
  await viewer(page).getByText("Left = 7").waitFor();
  await press(viewer(page), "Step back");
  await region(page, "Beliefs").getByText("cash(10)").waitFor();
  await press(viewer(page), "Play");
  await viewer(page).locator(".source .held").getByText("paid").waitFor();
  await press(viewer(page), "Play");
  await output(page).getByText("[till] paid").waitFor();
  await viewer(page).getByRole("tab", { name: "Posture lab" }).click();
  await viewer(page).getByText("Ada: close").waitFor();
});

test("a shared project waits to be run, and all of it stays text", async (context) => {
  const path = "<img src=x onerror=alert(1)>.asl";
  const files = {
    ...kitchen,
    "kitchen.toml": `${kitchen["kitchen.toml"]}\n# ${markup}`,
    [path]: `// [link](javascript:alert(1)) ${markup}\n!go. +!go <- !'${markup}'.`,
  };
  const page = await visit(context, shared(files, "--clock virtual --speed 4", markup));
  await notice(page).getByText("It runs only when you press Run").waitFor();
  await checker(page).getByText(`${path}:2`).first().waitFor();
  assert.equal(page.workers().length, 1, "only the checker is at work");
  assert.equal(await output(page).locator(".command, .text").allInnerTexts().then(String), ",");
  assert.ok((await fileNames(page)).includes(path));
  await page.getByRole("button", { name: markup, exact: true }).waitFor();

  await press(page, "Watch");
  await output(page).getByText(`[${markup}] ${markup}`).waitFor();
  await region(page, "Output").getByText(markup).first().waitFor();
  for (const frame of page.frames()) {
    assert.equal(await frame.locator("body :is(img, script, a)").count(), 0);
    // Even markup that got in could not run.
    assert.equal(await frame.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
      return "ran" in window;
    }), false);
  }
});

test("the keyboard alone opens an example, edits it and runs it", async (context) => {
  const page = await visit(context);
  const tabTo = async (target) => {
    for (let count = 0; count < 40; count++) {
      if (await target.evaluate((each) => each === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab does not reach ${target}`);
  };
  const choose = async (target) => tabTo(target).then(() => page.keyboard.press("Enter"));
  await choose(page.getByRole("button", { name: "Examples" }));
  await choose(dialog(page).getByRole("button", { name: /^hello / }));
  await tabTo(page.getByRole("tab", { name: "hello.mas2j" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(editor(page, "hello/hello.asl"));
  await page.keyboard.type("audience(keys).\n");
  await page.keyboard.press("Control+Enter");
  assert.match(await printed(page), /keys/);
  await tabTo(page.getByLabel("Options"));
});

test("at a phone's width each pane fits, and comes forward when it is needed", async (context) => {
  const page = await visit(context, "", { width: 390, height: 760 });
  const fits = async () => {
    for (const frame of page.frames())
      assert.equal(await frame.evaluate(() => document.documentElement.scrollWidth), 390);
  };
  await fits();
  await press(page, "Edit");
  await write(page, "!go. +!go <- .print(small).");
  await fits();
  assert.equal(await run(page), "[hello] small\n");
  assert.ok(await output(page).isVisible() && !await editor(page).isVisible());
  await press(page, "Code");
  await openExample(page, "courier");
  await press(page, "Debug");
  await region(page, "Beliefs").getByText("road(depot,bridge,2)").scrollIntoViewIfNeeded();
  await fits();
  await press(page, "■ Stop");
  await printed(page, /^Stopped/);
});

test("on a touch screen the controls fit a finger, and the panes fit the code", async (context) => {
  const phone = await browser(context, { width: 390, height: 760 }, { hasTouch: true });
  const page = await openTab(context, phone, `${address}#tutorial/a-world`);
  await page.getByRole("article").waitFor();
  for (const control of await page.locator(":is(button, select):visible").all()) {
    const { width, height } = await control.boundingBox();
    assert.ok(Math.min(width, height) >= 40, await control.innerText());
  }
  await run(page);
  assert.ok(await output(page).evaluate((each) => each.scrollWidth === each.clientWidth));

  await press(page, "Code");
  for (const [width, height] of [[820, 1100], [844, 390], [390, 400]]) {
    await page.setViewportSize({ width, height });
    const box = await page.locator(".editor").boundingBox();
    assert.ok(box.width === width && box.height > 190, `${width} × ${height}: ${box.height}`);
  }
});
