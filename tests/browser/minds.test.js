import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, open, serve } from "./support.js";

const markup = "<img src=x onerror=alert(1)>";
const files = {
  "shop.asl": `stock(tea, 0).
stock(jam, 2).

+!sell(Item)[source(Buyer)] : stock(Item, Count) & Count > 0
   <- Left = Count - 1;
      -stock(Item, Count); +stock(Item, Left);
      .send(Buyer, tell, sold(Item)).
+!sell(Item)[source(Buyer)]
   <- .send(Buyer, tell, out_of(Item)).
`,
  "ann.asl": `!buy. +!buy <- .send(shop, tell, motto("${markup}"));
                             .send(shop, achieve, sell(jam)).`,
  "bob.asl": "!buy. +!buy <- .wait(10); .send(shop, achieve, sell(tea)).",
};

const inspect = (context, ...flags) => inspectRun(context, files, ...Object.keys(files), ...flags);

async function inspectRun(context, sources, ...words) {
  const address = await serve(context, folderWith(context, sources), "run", ...words,
    "--clock=virtual", "--view");
  const page = await open(context, `${address}#minds`, { width: 1300, height: 800 });
  const card = (name) => page.getByRole("region", { name, exact: true });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const enter = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  };
  return { page, card, press, enter };
}

test("a breakpoint shows the stack, and formulas run one at a time", async (context) => {
  const { page, card, press, enter } = await inspect(context, "--paused");
  await press("Breakpoint on line 3");
  await page.getByText("no agent has a plan or a formula that starts on shop.asl:3").waitFor();
  await press("Breakpoint on line 5");
  await card("Breakpoints").getByText("shop.asl:5 in shop").waitFor();
  await enter("Break on event", "+!sell(tea)");
  await card("Breakpoints").getByText("+!sell(tea) in shop").waitFor();
  await press("Play");

  await card("Intentions").getByText("Count = 2").waitFor();
  await page.locator(".source .held").getByText("Left").waitFor();
  assert.match(await card("Intentions").innerText(), /\+!sell\(jam\)\[source\(ann\)\]/);
  assert.doesNotMatch(await card("Intentions").innerText(), /Left = 1/);
  await press("Next formula");
  await card("Intentions").getByText("Left = 1").waitFor();
  assert.match(await card("Beliefs").innerText(), /stock\(jam,2\)/);
  await press("Follow intention");
  await card("Beliefs").getByText("stock(jam,2)").waitFor({ state: "detached" });
  await press("Follow intention");
  await card("Beliefs").getByText("stock(jam,1)").waitFor();

  await press("Play");
  await page.getByText("shop, stopped at event +!sell(tea)[source(bob)]").waitFor();
});

test("beliefs, messages and decisions can be read, and stay text", async (context) => {
  const { page, card, press, enter } = await inspect(context);
  await card("Messages").getByText("out_of(tea)").waitFor();
  await card("Why these plans").getByText("(0 > 0) is false").waitFor();
  assert.equal(await card("Why these plans").locator(".chosen").count(), 2);

  await page.getByLabel("Partner").selectOption("ann");
  await card("Messages").getByText("out_of(tea)").waitFor({ state: "detached" });
  assert.match(await card("Messages").innerText(), /sold\(jam\)/);

  await page.getByLabel("Search beliefs").fill("ANN");
  await card("Beliefs").getByText("stock(jam,1)").waitFor({ state: "detached" });
  assert.deepEqual(await card("Beliefs").locator(".row > *").allInnerTexts(),
    [`motto("${markup}")`, "ann"]);

  await page.getByLabel("Search beliefs").fill("stock(Item, 1)");
  await card("Beliefs").getByText("stock(jam,1)").waitFor();
  assert.equal(await card("Beliefs").locator(".row").count(), 1);

  await enter("Query or goal", "stock(jam, N)");
  await page.getByRole("log").getByText("N = 1").waitFor();
  await enter("Query or goal", "stock(");
  await page.getByRole("log").getByText("cannot read").waitFor();
  await enter("Query or goal", ".wait(1)");
  await page.getByRole("log").getByText("cannot be part of a condition").waitFor();

  await press("ann");
  await page.getByLabel("Source").getByText(markup).waitFor();
  await enter("Query or goal", "!buy");
  await page.getByRole("log").getByText("achieved").waitFor();
  await press("shop");
  await page.getByLabel("Search beliefs").fill("stock");
  await card("Beliefs").getByText("stock(jam,0)").waitFor();
  assert.equal(await page.locator(".minds img").count(), 0);
});

const firm = {
  "boss.asl": `!hire(first).
    +!hire(Job) <- .create_agent(temp, "temp.asl"); .send(temp, tell, job(Job)).
    +!replace <- .wait(10); .kill_agent(temp); !hire(second).
    +!botch <- .print(trying); ?nothing.`,
  "temp.asl": `+job(Job) <- conatus.trace(state(name(Job))); .send(boss, tell, doing(Job)).
    +!mark <- +marked.`,
};

test("a killed agent stays, apart from a later one of its name", async (context) => {
  const { page, card, press, enter } = await inspectRun(context, firm, "boss.asl");
  await card("Messages").getByText("doing(first)").waitFor();
  await enter("Query or goal", "!replace");
  await card("Messages").getByText("doing(second)").waitFor();
  await page.getByLabel("Partner").selectOption("temp");
  await card("Messages").getByText("doing(second)").waitFor({ state: "detached" });
  assert.match(await card("Messages").innerText(), /doing\(first\)/);

  await page.getByLabel("Find an agent").last().fill("TEMP");
  await press("temp killed");
  await page.getByText("temp, as it was when it was killed").waitFor();
  assert.deepEqual(await card("Beliefs").locator("code").allInnerTexts(), ["job(first)"]);
  assert.doesNotMatch(await card("Messages").innerText(), /second/);
  await enter("Query or goal", "!mark");
  await page.getByRole("log").getByText("temp has been killed").waitFor();

  await press("temp (2)");
  await card("Beliefs").getByText("job(second)").waitFor();
  assert.deepEqual(await card("Beliefs").locator("code").allInnerTexts(), ["job(second)"]);
  assert.doesNotMatch(await card("Messages").innerText(), /first/);

  await page.getByRole("tab", { name: "Scene" }).click();
  await page.getByRole("img", { name: "Timelines: 2" }).waitFor();
});

test("a goal goes to the agent that it was typed for, and a failure shows", async (context) => {
  const { page, card, press, enter } = await inspect(context, "--paused");
  await enter("Break on event", "+!sell");
  await card("Breakpoints").getByText("+!sell in shop").waitFor();
  await press("bob");
  await page.getByLabel("Query or goal").fill("!sing");
  await press("Play");
  await page.getByRole("button", { name: "Show shop, where the run has stopped" }).waitFor();
  await press("Send");
  await card("Events").getByText("+!sing").waitFor();
  await page.getByRole("log").getByText("bob> !sing").waitFor();
  await page.getByRole("log").getByText("waiting for a plan").waitFor();
  await press("Remove +!sell");
  await press("Play");
  await page.getByRole("log").getByText("failed").waitFor();

  const other = await inspectRun(context, firm, "boss.asl");
  await other.card("Why these plans").getByText("achieved").waitFor();
  await other.enter("Query or goal", "!botch");
  await other.page.getByRole("log").getByText("failed at ?nothing").waitFor();
  await other.card("Why these plans").getByText("failed at ?nothing").waitFor();
});

test("a false condition is followed down into the rules", async (context) => {
  const { page, card } = await inspectRun(context, { "a.asl": `cash(3). price(tea, 5). !buy(tea).
    can_buy(Item) :- price(Item, Price) & affords(Price).
    affords(Price) :- cash(Cash) & Cash >= Price.
    +!buy(Item) : can_buy(Item).
    +!buy(Item).` }, "a.asl");
  await card("Why these plans").getByText("can_buy(tea) is false").waitFor();
  const causes = card("Why these plans").getByRole("listitem");
  assert.deepEqual(await causes.locator("span").allInnerTexts(), [
    "in the rule for can_buy(Item), affords(5) is false",
    "in the rule for affords(Price), (3 >= 5) is false",
  ]);
  const [outer, inner] = [await causes.first().boundingBox(), await causes.last().boundingBox()];
  assert.ok(inner.x > outer.x);
  await causes.last().getByRole("button", { name: "a.asl:3" }).waitFor();
  await page.getByRole("button", { name: "Next formula", disabled: true }).waitFor();
});
