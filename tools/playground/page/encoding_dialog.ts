// Bytes do not say which code page they are in, so the reader picks the one that reads right.
import { element } from "../../viewer/page/dom";
import { confirmed } from "./dialogs";
import { type AskEncoding, decoded } from "./uploads";

const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  "macintosh": "Western European",
  "gb18030": "Simplified Chinese",
  "big5": "Traditional Chinese",
  "shift_jis": "Japanese",
  "euc-jp": "Japanese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode",
  "utf-16be": "Unicode",
};

let lastChoice: string | undefined;

export const askEncoding: AskEncoding = async (path, bytes) => {
  const fitting = Object.entries(ENCODINGS).filter(([name]) => decoded(bytes, name) !== undefined);
  if (fitting.length === 0) throw new Error(`${path} is not text.`);
  const choice = element("select", { ariaLabel: "Encoding" }, ...fitting.map(([name, script]) =>
    new Option(`${script} (${name})`, name, false, name === lastChoice)));
  const sample = element("pre", { ariaLabel: "Sample" });
  const showSample = (): void => {
    const lines = decoded(bytes, choice.value)?.split("\n") ?? [];
    const telling = lines.filter((line) => /\P{ASCII}/u.test(line));
    sample.textContent = (telling[0] ? telling : lines).slice(0, 5).join("\n").slice(0, 1000);
  };
  choice.onchange = showSample;
  showSample();
  const isChosen = await confirmed("Which encoding?", "Use this encoding",
    element("p", {}, `${path} is not UTF-8. Pick the encoding in which this reads right.`),
    choice, sample);
  return isChosen ? (lastChoice = choice.value) : undefined;
};
