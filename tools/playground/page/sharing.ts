// A project as the end of a link. That part of an address never reaches the host.
import { MOST_BYTES, type Project, projectFrom } from "./project";

export async function packed({ name, files, options }: Project): Promise<string> {
  const stream = new Blob([JSON.stringify({ name, files, options })]).stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an Error whose message is for the reader. */
export async function unpacked(text: string): Promise<Project> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      if ((size += piece.length) > MOST_BYTES) throw new RangeError();
      next.enqueue(piece);
    },
  });
  let data: unknown;
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")),
      (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    data = await new Response(stream.pipeThrough(limit)).json();
  } catch {
    throw new Error(size > MOST_BYTES ? `It holds more than ${MOST_BYTES / 2 ** 20} MB.`
      : "It was cut short or changed on its way. Ask for the link again, or for a zip.");
  }
  return projectFrom(data);
}
