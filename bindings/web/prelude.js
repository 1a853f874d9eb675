// Emscripten's NODEFS expects these of Node. They come from src/instance.ts, so that a bundler for
// browsers finds no import of Node's.
/* global Module */
/* eslint-disable no-unused-vars */
var fs = Module.node?.fs;
var nodePath = Module.node?.path;
var process = { platform: globalThis.process?.platform, binding: () => fs.constants };

/* global ENV */
Module.preRun = () => Object.assign(ENV, Module.environment);
