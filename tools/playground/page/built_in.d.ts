// What bundle.js puts in.

declare const EXAMPLES: { name: string; summary: string; hasScene: boolean }[];

/** The files under playground/manual. */
declare const MANUAL_FILES: string[];

declare module "*.md" {
  const text: string;
  export default text;
}
