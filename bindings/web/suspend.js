// Lets the command suspend itself while it waits, with Binaryen's Asyncify; see src/command.ts.
import { execFileSync } from "node:child_process";

// Asyncify follows direct calls from the wait upwards. These functions make the indirect calls on
// the way, or have them inlined. One that is missing makes tests/web/full_worker.test.js fail.
const INDIRECT_CALLERS = [
  "conatus_main",
  "*::RunCommand::*",
  "conatus::engine::cli::Console::attempt*",
  "conatus::engine::inspect::RunController::*",
  "conatus::engine::inspect::*Debugger::*",
  "conatus::engine::Scheduler::check_between_rounds*",
  "conatus::engine::Scheduler::give_serial_turn*",
  "conatus::engine::Scheduler::pass_time*",
  "*::Scheduler::run*",
  "*::publish_to_all<*Agent&*Intention const&>*",
  "*::publish_to_all<*Agent&*Plan const*>*",
];

// No debugger stops inside these. Otherwise most of the interpreter would be slowed.
const NEVER_SUSPENDED = [
  "conatus::engine::failures::*",
  "conatus::engine::Interpreter::solve*",
  "*::NestedQuery::*",
  "*::run_instructions<false>*",
];

const FEATURES = ["exception-handling", "bulk-memory", "sign-ext", "mutable-globals",
  "nontrapping-float-to-int"].map((name) => `--enable-${name}`);

// Binaryen's own optimisations are left out: with them the interpreter was slower.
export function makeSuspendable(wasmOpt, linked, output) {
  execFileSync(wasmOpt, [
    linked, "-o", output, "--mvp-features", ...FEATURES, "--optimize-level=1", "--asyncify",
    "--pass-arg=asyncify-imports@env.conatus_wait", "--pass-arg=asyncify-ignore-indirect",
    `--pass-arg=asyncify-addlist@${INDIRECT_CALLERS}`, "--pass-arg=asyncify-propagate-addlist",
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED}`,
  ], { stdio: "inherit" });
}
