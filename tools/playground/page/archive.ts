// A project as a zip, which holds its files and nothing else.
import {
  BlobReader, BlobWriter, ZipReader, ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Files } from "../../../bindings/web/src/client";

/** A file that the reader has chosen, or one inside it. It is read only if it is wanted. */
export interface Upload {
  path: string;
  size: number;
  read(): Promise<Blob>;
}

// The page's policy allows no worker but the engine's.
const useWebWorkers = false;

/** The options of `conatus run` go in the zip's comment. */
export async function zipped(files: Files, options?: string): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers });
  for (const [path, data] of Object.entries(files))
    await writer.add(path, new BlobReader(new Blob([data as BlobPart])));
  return writer.close(new TextEncoder().encode(options ? `conatus run ${options}` : ""));
}

export async function unzipped(zip: Blob): Promise<{ uploads: Upload[]; options?: string }> {
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers, checkSignature: true });
  const uploads = (await reader.getEntries()).flatMap((entry) => entry.directory ? [] : {
    // Some versions of Windows write backslashes.
    path: entry.filename.replaceAll("\\", "/"),
    size: entry.uncompressedSize,
    read: () => entry.getData(new BlobWriter()),
  });
  const comment = new TextDecoder().decode(reader.comment);
  return { uploads, options: /^conatus run (.*)$/.exec(comment)?.[1] };
}
