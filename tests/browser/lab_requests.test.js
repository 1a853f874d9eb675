// What the labs' server side gives and refuses, and the figure's joints. These need no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { Object3D, Vector3 } from "three";
import { conatus, examples, folderWith, serve } from "./support.js";

async function labs(test) {
  const address = new URL(await serve(test, folderWith(test), "view"));
  address.pathname = "/command";
  return async (command, fields) => {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json", Origin: address.origin },
      body: JSON.stringify({ command: `lab.${command}`, ...fields }),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
}

function pageModule(test, path) {
  const outfile = join(folderWith(test), "module.mjs");
  const entryPoints = [join(examples, "../tools/viewer/page", path)];
  buildSync({ entryPoints, outfile, bundle: true, format: "esm" });
  return import(pathToFileURL(outfile));
}

/** The trace of the six cases, which ends before any shift of posture. */
function postureRecords(test) {
  const folder = folderWith(test);
  conatus(folder, "run", join(examples, "postures"), "--clock", "virtual", "--seed", "1",
    "--set", "seconds=4.2", "--trace", "run.jsonl");
  return readFileSync(join(folder, "run.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
}

const lastOf = (records, kind, agent) =>
  records.findLast((record) => record.kind === kind && record.agent === agent);

test("the posture lab shows what the agents do", async (test) => {
  const ask = await labs(test);
  const records = postureRecords(test);
  const { cases } = await ask("posture.cases");
  assert.equal(cases.length, 6);
  for (const { people } of cases) {
    const answer = await ask("posture.step", { people, steps: 40, time: 4 });
    for (const [side, { profile }] of people.entries()) {
      const { partner, affiliation, status, joints } = lastOf(records, "posture", profile);
      assert.equal(partner, people[1 - side].profile);
      assert.deepEqual(answer.people[side].attitude, [affiliation, status]);
      // JSON does not keep the sign of a zero.
      assert.deepEqual(...[answer.people[side].joints, joints].map((each) =>
        JSON.parse(JSON.stringify(each))));
    }
  }
});

test("the figure has the library's skeleton and orientations", async (test) => {
  const figure = new (await pageModule(test, "figure/figure.ts")).Figure("red");
  const place = (object) => object.getWorldPosition(new Vector3());
  const bone = (name) => figure.root.getObjectByName(name);

  const records = postureRecords(test);
  for (const agent of ["ada", "bob", "carl", "dot", "eve", "finn"]) {
    const { joints } = lastOf(records, "posture", agent);
    figure.pose({ joints });
    // As docs/posture.md says, but facing +X.
    const frames = new Map([[undefined, new Object3D().rotateY(Math.PI / 2)]]);
    for (const [index, joint] of lastOf(records, "posture_begin", agent).skeleton.entries()) {
      const frame = new Object3D();
      const [w, x, y, z] = joints[index].rotation;
      frame.position.fromArray(joint.offset);
      frame.quaternion.set(x, y, z, w);
      frames.set(joint.name, frame).get(joint.parent).add(frame);
      const end = (object, root) => object.localToWorld(new Vector3(1, 2, 3)).sub(place(root));
      const apart = end(bone(joint.name), bone("root")).distanceTo(end(frame, frames.get("root")));
      assert.ok(apart < 1e-9, `${agent}'s ${joint.name}`);
    }
  }

  figure.pose({ stride: 0.35, isCarrying: true });
  assert.ok(place(bone("left_ankle")).x > 0.2 && place(bone("right_ankle")).x < -0.2);
  assert.ok(place(figure.hand).x > 0.3 && place(figure.hand).y > 1);
  figure.pose({ isSitting: true, joints: [{ name: "constructor", rotation: [0, 1, 0, 0] }] });
  assert.ok(Math.abs(place(bone("root")).y - 0.52) < 0.01);
});

const header = "trajectory;step;x;y;heading;target_x;target_y;target_heading;action\r\n";
const approach = [[3, 0, 180, "forward"], [2, 0, 180, "none"]];

test("the navigation lab reads as the library does, in the target's frame", async (test) => {
  const ask = await labs(test);
  const rows = ["a;0;1;5,5;-90;1;2;90;forward", "b;0;0;4;0;0;0;90;left", "a;1;1;4;-90;1;2;90;",
    "b;1;0;4;4;0;0;90;"];
  const base64 = Buffer.from(`\ufeff${header}${rows.join("\r\n")}`, "utf16le").toString("base64");
  const approaches = await ask("navigation.read", { name: "/no/such/file.csv", base64 });
  assert.deepEqual(approaches, [
    [[3.5, 0, 180, "forward"], [2, 0, 180, "none"]],
    [[4, 0, -90, "left"], [4, 0, -86, "none"]],
  ]);
  const text = (await pageModule(test, "labs/recordings.ts")).csvOf(approaches, ['a,=1"\n']);
  assert.ok(text.startsWith('"Approaches from a,=1""\n"\n'));
  const again = { name: "again.csv", base64: Buffer.from(text).toString("base64") };
  assert.deepEqual(await ask("navigation.read", again), approaches);
});

test("the map has the clone's action at each place, and only a few clones stay", async (test) => {
  const ask = await labs(test);
  const facing = (x, y, heading, action) => [[x, y, heading, action], [x, y, heading, "none"]];
  const approaches = [facing(0, 3, -90, "left"), facing(0, -3, 90, "right"),
    facing(3, 0, 180, "backward"), facing(3, 0, -90, "forward_left")];
  const train = () => ask("navigation.train", { approaches, rounds: 0 });
  const { clone } = await train();
  const actionAt = async (x, y, turned) => {
    const { cell, side, actions } = await ask("navigation.map", { clone, turned });
    return actions[(side / 2 + y / cell) * side + side / 2 + x / cell];
  };
  assert.equal(await actionAt(0, 2, 0), "left");
  assert.equal(await actionAt(0, -2, 0), "right");
  assert.equal(await actionAt(2, 0, 0), "backward");
  assert.equal(await actionAt(2, 0, 90), "forward_left");
  assert.equal(await actionAt(9, 0, 90), "right"); // Beyond its recordings, it turns for home.

  const arrived = { approaches: [[[14, 0, 180, "forward"], [14, 0, 180, "none"]]], rounds: 0 };
  const others = await Promise.all([...Array(8)].map(() => ask("navigation.train", arrived)));
  assert.equal(new Set(others.map((each) => each.clone)).size, 8);
  await assert.rejects(actionAt(0, 2, 0), /train this one again/);
});

test("the labs refuse a bad request by name", async (test) => {
  const ask = await labs(test);
  const [{ people: [ada, abe] }] = (await ask("posture.cases")).cases;
  const step = (other, more) =>
    ({ people: [ada, { ...abe, ...other }], steps: 1, time: 0, ...more });
  const upload = (text) => ({ name: "a.csv", base64: Buffer.from(text).toString("base64") });
  for (const [command, fields, message] of [
    ["nothing", {}, "unknown command lab.nothing"],
    ["posture.step", {}, "the request needs the field people"],
    ["posture.step", { people: [ada] }, "people needs a list of 2 items"],
    ["posture.step", step({ profile: "../ada" }), "people[1].profile needs the name of someone"],
    ["posture.step", step({ sliders: 3 }), "people[1].sliders needs the field friendliness"],
    ["posture.step", step({ sliders: { ...abe.sliders, liking: 2 } }), "liking needs a number"],
    ["posture.step", step({ attitude: [0, null] }), "people[1].attitude[1] needs a number"],
    ["posture.step", step({}, { steps: 601 }), "steps needs a whole number from 0 to 600"],
    ["posture.step", step({}, { time: 1e300 }), "time needs a number from 0 to 86400"],
    ["navigation.walk", { pose: [1e300, 0, 0], actions: [] }, "pose[0] needs a number"],
    ["navigation.walk", { pose: [3, 0, 0], actions: ["fly"] }, "actions[0] needs the name of an"],
    ["navigation.walk", { pose: [3, 0, 0], actions: Array(1001).fill("left") }, "0 to 1000 items"],
    ["navigation.read", { name: "a.csv", base64: "%" }, "base64 needs base64"],
    ["navigation.read", upload(""), "a.csv:1: expected a header"],
    ["navigation.read", upload("\n".repeat(100_001)), "a.csv is too large for the lab"],
    ["navigation.train", { approaches: [[approach[0]]], rounds: 0 }, "[0][0][3] needs none"],
    ["navigation.train", { approaches: [], rounds: 0 }, "approaches needs a list of 1 to"],
    ["navigation.train", { approaches: [approach], rounds: 6 }, "rounds needs a whole number"],
    ["navigation.train", { approaches: [[approach[1]]], rounds: 0 }, "nothing to learn"],
    ["navigation.run", { clone: -1, pose: [3, 0, 0] }, "clone needs a whole number"],
    ["navigation.run", { clone: 1, pose: [3, 0, 0] }, "train this one again"],
  ]) {
    await assert.rejects(ask(command, fields), (error) => error.message.includes(message), message);
  }
});
