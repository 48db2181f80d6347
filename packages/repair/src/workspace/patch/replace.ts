/** Search and replace in one text. Only line endings and space at the ends of lines may differ from the search. */
import { Rejection } from "../rejection.ts";
import type { Edit } from "../types.ts";
import { nearestLines } from "./nearest.ts";

/** What a match may overlook, strictest first. */
const LENIENCIES = [/\r(?=\n)/g, /(?<![ \t])[ \t]*\r?(?=\n)/g];
const MAX_LISTED_MATCHES = 10;

export interface NumberedEdit extends Edit {
  /** From 1, among all the candidate's edits. */
  readonly number: number;
}

interface Match {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const newlinesIn = (text: string): number => text.split("\n").length - 1;

/** From offsets in the text without its gaps, asked for in ascending order, to those in the text. */
function widener(gaps: readonly RegExpExecArray[]): (at: number) => number {
  let [next, skipped] = [0, 0];
  return (at) => {
    while (next < gaps.length && gaps[next].index < at + skipped) skipped += gaps[next++][0].length;
    return at + skipped;
  };
}

function matchesOf(text: string, search: string, overlooked: RegExp): Match[] {
  const [plain, wanted] = [text.replace(overlooked, ""), search.replace(overlooked, "")];
  const gaps = [...text.matchAll(overlooked)];
  const [startOf, endOf, height] = [widener(gaps), widener(gaps), newlinesIn(wanted.slice(0, -1))];
  const matches: Match[] = [];
  let [line, counted] = [1, 0];
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + 1)) {
    line += newlinesIn(plain.slice(counted, at));
    counted = at;
    matches.push({ start: startOf(at), end: endOf(at + wanted.length), line, endLine: line + height });
  }
  return matches;
}

function find(text: string, { file, search, line, number }: NumberedEdit): Match {
  const fail = (why: string) => new Rejection("edit", `Edit ${number}: ${why}`);
  if (search.trim() === "") throw fail(`the search text for ${file} is only white space.`);
  const [strict, lenient] = LENIENCIES.map((overlooked) => matchesOf(text, search, overlooked));
  const isAtLine = (match: Match) => line !== undefined && match.line <= line && line <= match.endLine;
  const matches = strict.length === 0 || (lenient.some(isAtLine) && !strict.some(isAtLine)) ? lenient : strict;
  if (matches.length === 0)
    throw fail(`the search text is not in ${file}.\n${nearestLines(text, search, line)}`.trimEnd());
  const starting = matches.filter((match) => match.line === line);
  const chosen = [matches, starting, matches.filter(isAtLine)].find(({ length }) => length === 1);
  if (chosen) return chosen[0];
  const lines = matches.slice(0, MAX_LISTED_MATCHES).map((match) => match.line);
  const listed = `${lines.join(", ")}${matches.length > lines.length ? ", …" : ""}`;
  throw fail(
    `the search text is in ${file} ${matches.length} times, at lines ${listed}.\nAdd lines around it, or give its line.`,
  );
}

/** Lines that the edit only repeats stay as the file has them, and new ones end as their neighbour does. */
function replacement(text: string, { start, end }: Match, edit: Edit): string {
  const ending = text[text.indexOf("\n", start) - 1] === "\r" ? "\r\n" : "\n";
  const [search, replace] = [edit.search, edit.replace].map((side) => linesOf(side.replaceAll("\r\n", "\n")));
  const found = linesOf(text.slice(start, end));
  let next = 0;
  const lines = replace.map((line) => {
    const index = search.indexOf(line, next);
    if (index < 0) return line.replace("\n", ending);
    next = index + 1;
    return found[index];
  });
  return lines.join("");
}

/** Each edit is looked for in the text as it was. A byte order mark and a missing final newline are kept. */
export function replaceAll(original: string, edits: readonly NumberedEdit[]): string {
  const mark = original.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lacking = original.endsWith("\n") ? "" : original.includes("\r\n") ? "\r\n" : "\n";
  const text = original.slice(mark.length) + lacking;
  const placed = edits
    .map((edit) => ({
      ...edit,
      search: edit.search.replace(/^\uFEFF/, ""),
      replace: edit.replace.replace(/^\uFEFF/, ""),
    }))
    .map((edit) => ({ edit, ...find(text, edit) }))
    .sort((a, b) => a.start - b.start);
  let result = "";
  for (const [index, match] of placed.entries()) {
    const previous = placed[index - 1];
    if (previous && match.start < previous.end) {
      const place = `line ${match.line} of ${match.edit.file}`;
      throw new Rejection(
        "edit",
        `Edits ${previous.edit.number} and ${match.edit.number} overlap at ${place}.\nMake them one.`,
      );
    }
    result += text.slice(previous?.end ?? 0, match.start) + replacement(text, match, match.edit);
  }
  result += text.slice(placed.at(-1)?.end ?? 0);
  return mark + (lacking ? result.replace(/\r?\n$/, "") : result);
}
