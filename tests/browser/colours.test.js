// The default colours, as people with each kind of colour vision see them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { legend, small, watch } from "./scenes.js";
import { folderWith, open, serve } from "./support.js";

// Machado, Oliveira and Fernandes (2009), for linear red, green and blue.
const visions = {
  normal: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};
const toXyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];

const times = (matrix, vector) => matrix.map((row) =>
  Math.max(0, Math.min(1, row.reduce((sum, each, index) => sum + each * vector[index], 0))));

function cielab(colour, vision) {
  const linear = colour.match(/\d+/g).map((each) => ((each / 255 + 0.055) / 1.055) ** 2.4);
  const [x, y, z] = times(toXyz, times(vision, linear)).map(Math.cbrt);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

function assertDistinct(colours, least) {
  for (const [name, vision] of Object.entries(visions)) {
    const seen = colours.map((each) => cielab(each, vision));
    for (const [index, one] of seen.entries()) {
      for (const [earlier, other] of seen.slice(0, index).entries()) {
        const difference = Math.hypot(...one.map((each, axis) => each - other[axis]));
        assert.ok(difference > least, `${name}: ${colours[earlier]} and ${colours[index]}`);
      }
    }
  }
}

test("six values differ at a glance, from each other and from the ground", async (context) => {
  const page = await watch(context, {
    "m.mas2j": "MAS m { agents: nest; ant #6; }",
    "nest.asl": "!g. +!g <- grid.create(3, 3); ticks.start(1).",
    "ant.asl": "+setup : .my_name(Me) <- grid.move_to_free; space.publish(kind, Me).",
  }, ".");
  await legend(page).getByText("ant6").waitFor();
  const colours = await legend(page).locator("i").or(page.locator("body"))
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  assert.equal(colours.length, 7);
  assertDistinct(colours, 30);
});

test("the actions and the paths of the navigation lab differ too", async (context) => {
  const address = await serve(context, folderWith(context), "view");
  const page = await open(context, `${address}#navigation`, small);
  await page.getByText("Recorded paths").waitFor();
  const swatches = (within) => page.locator(`${within} .lab-swatch`)
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  const [actions, paths] = [await swatches(".lab-legend"), await swatches(".lab-check")];
  assert.deepEqual([actions.length, paths.length], [8, 3]);
  assertDistinct(actions, 20);
  assertDistinct(paths, 30);
});
