// Emscripten links the program's imports to these, and src/instance.ts supplies them.
/* global addToLibrary, Module */
addToLibrary({
  conatus_wait: (milliseconds) => Module.wait(milliseconds),
  conatus_call_javascript: (name, parameters) => Module.answer(name, parameters),
  proc_exit: (status) => {
    Module.onExit(status);
    throw new Error("the program has ended");
  },
});
