/**
 * Rewrites text so that the grammar can read it. Every rewrite keeps the length, and names, operators and positions
 * are all taken from the original text afterwards, so the parser's input need only have the right shape.
 */

import type { LogicalLine } from "./logical-lines.ts";

const DISGUISES: Readonly<Record<string, string>> = { "&": "^", "^": "&", type: "typo", print: "prinz" };

/**
 * For what the grammar misreads without an error: it has the precedence of `&` and `^` the wrong way round, and takes
 * `type(x).a = 1` for a type alias and `print >> x` for a statement.
 */
export function avoidMisreadings(text: string): string {
  return text.replace(/[&^]|\btype(?=[ \t]*[([])|\bprint(?=[ \t]*>>)/g, (found) => DISGUISES[found]);
}

const TYPE_PARAMETERS = /\b(?:def|class|type)\s+[\p{XID_Continue}]+\s*\[/gu;
const REJECTED_STAR = /\*(?<=(?:^|[,=[:;]|\b(?:return|yield|in|match))\s*\*)(?=\s*[(["{\d])/g;

/**
 * A logical line without the valid forms that the grammar rejects: continuation lines indented less than their block,
 * defaults of type parameters, and a star before anything but a name.
 */
export function avoidRejections(text: string, line: LogicalLine): string {
  let { code } = line;
  for (const match of line.code.matchAll(TYPE_PARAMETERS)) {
    const open = match.index + match[0].length - 1;
    const end = bracketEnd(code, open);
    code = code.slice(0, open) + " ".repeat(end - open) + code.slice(end);
  }
  return code
    .replace(REJECTED_STAR, "-")
    .replace(/"+/g, (filled, at: number) => text.slice(line.start + at, line.start + at + filled.length));
}

function bracketEnd(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    if (code[at] === "[") depth++;
    else if (code[at] === "]" && --depth === 0) return at + 1;
  }
  return open;
}

/** A whole program that parses if this one logical line is valid. */
export function standalone(line: string): string {
  if (line.startsWith("@")) return `${line}\ndef f(): pass\n`;
  if (/^match\b.*:$/s.test(line)) return `${line}\n case _: pass\n`;
  if (/^case\b.*:$/s.test(line) || /^case\s+[^=.:\s].*:/s.test(line)) return `match x:\n ${line}\n`;
  if (/^(elif|else)\b/.test(line)) return `if x: pass\n${line}\n`;
  return /^(except|finally)\b/.test(line) ? `try: pass\n${line}\n` : `${line}\n`;
}

export interface Replacement {
  readonly text: string;
  /** Where in it the identifier stands that represents the broken code. */
  readonly placeholder?: number;
}

const KEPT_BEFORE_VALUE =
  /^(?:return\s+|@|(?!(?:None|True|False)\b)[\p{ID_Start}_][\p{ID_Continue}.]*\s*=(?!=)\s*)(?=\S)/u;
const KEPT_BEFORE_COLON = /^(?:if|elif|while|except|match|case)\s+(?=\S.)/;

/** Valid code to stand for a broken line. It keeps the line's place among the blocks, and the name that it binds. */
export function replaceBroken(code: string, opensBlock: boolean): Replacement {
  const fill = (text: string): string => text.slice(0, code.length).padEnd(code.length);
  if (!opensBlock) {
    const kept = KEPT_BEFORE_VALUE.exec(code)?.[0] ?? "";
    return { text: fill(`${kept}x`), placeholder: kept.length };
  }
  const header = /^(?:async\s+)?def\s+\p{ID_Continue}+\s*\(/u.exec(code)?.[0];
  if (header) return { text: fill(`${header}${parameterNames(code.slice(header.length, -2))}):`) };
  const plain = /^(?:class\s+\p{ID_Continue}+|else\b|try\b|finally\b)/u.exec(code)?.[0];
  if (plain) return { text: fill(`${plain}:`) };
  const kept = KEPT_BEFORE_COLON.exec(code)?.[0] ?? "if ";
  return { text: fill(`${kept}x:`), placeholder: kept.length };
}

/** Blanks all of a parameter list but the names, each with a comma after it. */
function parameterNames(list: string): string {
  let names = "";
  for (const { 0: name, index } of list.matchAll(/(?<=(?:^|,)\s*)\*{0,2}[\p{ID_Start}_]\p{ID_Continue}*/gu)) {
    names = `${names === "" ? "" : `${names},`}`.padEnd(index) + name;
  }
  return names;
}
