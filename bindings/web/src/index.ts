export type { Action, ActionOptions } from "./actions.js";
export type { Completion } from "./completion.js";
export type { Answer, Context } from "./context.js";
export { Environment, type EnvironmentClass, type World } from "./environment.js";
export { ConatusError } from "./errors.js";
export type { Name } from "./link.js";
export type { Files } from "./protocol.js";
export { type Problem, type Progress, System, type SystemOptions } from "./system.js";
export { Code, Literal, literal, type Term, toSource, Variable } from "./terms.js";
