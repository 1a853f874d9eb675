// Files on their way between the reader's disk and the page.
import type { Files } from "../../../bindings/web/src/client";
import { element } from "../../viewer/page/dom";
import { type Upload, zipped } from "./archive";

const MILLISECONDS_TO_SAVE = 60_000;

export async function download(name: string, files: Files, options?: string): Promise<void> {
  const href = URL.createObjectURL(await zipped(files, options));
  element("a", { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}

const uploadOf = (file: File, path = file.webkitRelativePath || file.name): Upload =>
  ({ path, size: file.size, read: () => Promise.resolve(file) });

export function chooseUploads(kind: "files" | "folder", take: (uploads: Upload[]) => void): void {
  const input = element("input",
    { type: "file", multiple: true, webkitdirectory: kind === "folder", hidden: true });
  // Safari may collect an input that is not in the page while the reader is still choosing.
  document.querySelector("input[type=file]")?.remove();
  document.body.append(input);
  input.onchange = () => input.files?.[0] && take([...input.files].map((file) => uploadOf(file)));
  input.click();
}

async function uploadsIn(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [uploadOf(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const uploads: Upload[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return uploads;
    for (const each of some) if (!each.name.startsWith(".")) uploads.push(...await uploadsIn(each));
  }
}

/** Takes them before the editor does, which would paste their bytes as UTF-8. */
export function onDroppedFiles(take: (uploads: Promise<Upload[]>) => void): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const found = [...event.dataTransfer.items].map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return uploadsIn(entry);
      return file ? [uploadOf(file)] : [];
    });
    take(Promise.all(found).then((lists) => lists.flat()));
  }, { capture: true });
}
