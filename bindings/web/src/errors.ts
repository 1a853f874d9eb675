/** Whatever conatus refuses. The message is ready to show, and the system stays usable. */
export class ConatusError extends Error {
  override readonly name = "ConatusError";
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  try {
    return thrown instanceof ConatusError ? thrown.message : String(thrown);
  } catch {
    return "an exception that has no text";
  }
}
