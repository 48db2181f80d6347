/** Splits a report into the parts that are worth different amounts. */
import { stripVTControlCharacters } from "node:util";

export interface Report {
  readonly text: string;
  /** Its first line. */
  readonly title: string;
  readonly prose: string;
  /** Snippets, commands and their output. */
  readonly code: string;
}

/** A pasted log can have any length, and what it adds past this is more of the same. */
const MOST_CHARACTERS = 200_000;
const LONGEST_LINE = 2000;

const FENCE = /^\s*(?:```|~~~|\{\{\{|\}\}\})/;
const LOOKS_LIKE_CODE =
  /^(?: {4}|\t|\s*(?:>>>|\.\.\.|\$|In ?\[\d*\]:?|Out ?\[\d*\]:?) |\s*(?:import [\w.]+|from [\w.]+ import |def \w+\(|class \w+[(:]|File "|Traceback \(|[\w.]+ = ))/;
/** What a tracker's form adds, and lists of installed versions. */
const BOILERPLATE = [
  /^\s*[-*] \[[ xX]\]/,
  /^\s*(?:#{1,6} +[\w ,'/?:()-]{1,50}|\*\*[^*`]{1,90}\*\*:?|_No response_|Description|<\/?\w+>.{0,40})\s*$/,
  /^[\s*-]*[\w.\-[\] ]{1,40}?(?:==|:? +|: ?)\[?v?\d+\.\d+[\w.+-]*\]?(?: +[\w\-/.]+){0,2}\s*$/,
  /^[\s*-]*[\w.-]{1,30}: (?:None|not installed)\s*$/i,
  /^\s*(?:platform \w+ --|plugins:|rootdir:|cachedir:|OS:|OS-release:|machine:|processor:|byteorder:|LC_ALL:|LANG:|LOCALE:)/,
];
const ADDRESS = /\bhttps?:\/\/\S+/g;

export function readReport(given: string): Report {
  const ends =
    given.length > MOST_CHARACTERS
      ? `${given.slice(0, MOST_CHARACTERS / 2)}\n${given.slice(-MOST_CHARACTERS / 2)}`
      : given;
  const all = stripVTControlCharacters(ends)
    .split(/\r\n?|\n/)
    .map((line) => line.slice(0, LONGEST_LINE));
  const text = all.join("\n").trim();
  const [first, ...lines] = withoutComments(text).trim().split("\n");
  const isTitled = !FENCE.test(first) && !first.startsWith("Traceback (");
  const parts = { prose: [] as string[], code: [] as string[] };
  let isFenced = false;
  for (const line of isTitled ? lines : [first, ...lines]) {
    if (FENCE.test(line) && !/```.+```/.test(line)) isFenced = !isFenced;
    else if (!BOILERPLATE.slice(isFenced ? 2 : 0).some((pattern) => pattern.test(line)))
      parts[isFenced || LOOKS_LIKE_CODE.test(line) ? "code" : "prose"].push(line.replace(ADDRESS, " "));
  }
  return { text, title: isTitled ? first : "", prose: parts.prose.join("\n"), code: parts.code.join("\n") };
}

function withoutComments(text: string): string {
  const [first, ...rest] = text.split("<!--");
  return first + rest.map((part) => part.slice(part.includes("-->") ? part.indexOf("-->") + "-->".length : 0)).join("");
}
