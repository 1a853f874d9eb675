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

async function inspect(context, ...flags) {
  const address = await serve(context, folderWith(context, files), "run", ...Object.keys(files),
    "--clock=virtual", "--view", ...flags);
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

  await enter("Query or goal", "stock(jam, N)");
  await page.getByRole("log").getByText("N = 1").waitFor();
  await enter("Query or goal", "stock(");
  await page.getByRole("log").getByText("cannot read").waitFor();
  await enter("Query or goal", ".wait(1)");
  await page.getByRole("log").getByText("cannot be part of a condition").waitFor();

  await press("ann");
  await page.getByLabel("Source").getByText(markup).waitFor();
  await enter("Query or goal", "!buy");
  await page.getByRole("log").getByText("posted").waitFor();
  await press("shop");
  await page.getByLabel("Search beliefs").fill("stock");
  await card("Beliefs").getByText("stock(jam,0)").waitFor();
  assert.equal(await page.locator(".minds img").count(), 0);
});
