// Lets the command suspend itself while it waits, with Binaryen's Asyncify; see src/command.ts.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

// Asyncify follows direct calls from the wait upwards. These functions make the indirect calls on
// the way, or have them inlined. One that is missing makes tests/web/full_worker.test.js fail.
const INDIRECT_CALLERS = [
  "conatus_main",
  "conatus::engine::cli::*::dispatch*",
  "*::RunCommand::*",
  "conatus::engine::cli::Console::attempt*",
  "conatus::engine::viewer::RunController::*",
  "conatus::engine::inspect::*Debugger::*",
  "conatus::engine::Scheduler::advance_clock*",
  "conatus::engine::Scheduler::check_between_rounds*",
  "conatus::engine::Scheduler::give_serial_turn*",
  "conatus::engine::Scheduler::pass_time*",
  "conatus::engine::Scheduler::run_serial_actions*",
  "*::publish_to_all<*Agent&*Intention const&>*",
  "*::publish_to_all<*Agent&*Plan const*>*",
];

// No debugger stops inside these. Otherwise most of the interpreter would be slowed.
const NEVER_SUSPENDED = [
  "conatus::engine::failures::*",
  "conatus::engine::Interpreter::solve*",
  "*::NestedQuery::*",
];

const FEATURES = ["exception-handling", "bulk-memory", "sign-ext", "mutable-globals",
  "nontrapping-float-to-int"].map((name) => `--enable-${name}`);

/** `tools` is the folder in which ./dev has installed Emscripten and the newer Binaryen. */
export function makeSuspendable(linked, output, tools) {
  const run = (program, ...args) =>
    execFileSync(join(tools, program), ["--mvp-features", ...FEATURES, ...args],
      { stdio: "inherit" });
  run("binaryen/node_modules/.bin/wasm-opt", linked, "-o", output, "--optimize-level=1",
    "--asyncify",
    "--pass-arg=asyncify-imports@env.conatus_wait", "--pass-arg=asyncify-ignore-indirect",
    `--pass-arg=asyncify-addlist@${INDIRECT_CALLERS}`, "--pass-arg=asyncify-propagate-addlist",
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED}`);
  if (!process.env.QUICK) run("emscripten/bin/wasm-opt", output, "-o", output, "-O2");
}
