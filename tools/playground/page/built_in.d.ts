// What bundle.js puts in, and modules that have no types here.

declare const EXAMPLES: { name: string; summary: string; hasScene: boolean }[];

/** The files under playground/manual. */
declare const MANUAL_FILES: string[];

declare module "*.md" {
  const text: string;
  export default text;
}

// The engine's client names these. Node's own types would change those of the page's timers.
declare module "node:fs";
declare module "node:path";
declare module "node:url";
