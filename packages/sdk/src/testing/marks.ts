/** Reads marks from the ends of lines. No grammar is asked, since the frontend that has one is under test. */

export interface Mark {
  /** From the case's root, with forward slashes. */
  readonly file: string;
  readonly line: number;
  /** What stands before the comment. */
  readonly code: string;
  /** The source reaches the line's sink, or cannot; or an error diagnostic starts on the line. */
  readonly expects: "flow" | "clean" | "error";
  /** The analysis is known to answer otherwise. */
  readonly knownMiss: boolean;
}

export interface Marking {
  readonly marks: readonly Mark[];
  /** What looks like a mark but is none, as problems. */
  readonly misspelt: readonly string[];
}

const OPENER = String.raw`(?:#+[|=]?|/{2,3}|/\*+|--(?:\[=*\[)?|;+|%+|\(\*|\{-|<!--|(?<!\S)(?:[!'"\\]|REM\b|rem\b))`;
const CLOSER = String.raw`(?:\*+/|\]=*\]|\*\)|-\}|-->|[|=]#)`;
const MARK = new RegExp(String.raw`${OPENER}\s*\$ (?:(flow|clean)(, known miss)?|error)\s*(?:${CLOSER}\s*)?$`);
/** Without a space, `$name` is a variable in many languages, so only a mark's own word at the line's end counts. */
const NEAR_MARK = new RegExp(
  String.raw`${OPENER}\s*\$(?:\s+[a-z]|(?:flow|clean|error)(?:,? known miss)?\s*(?:${CLOSER}\s*)?$)`,
  "i",
);

export function placeOf({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${file}:${line}`;
}

export function marksIn(file: string, text: string): Marking {
  const marks: Mark[] = [];
  const misspelt: string[] = [];
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    if (!whole.includes("$")) continue;
    const line = index + 1;
    const found = MARK.exec(whole);
    const code = whole.slice(0, found?.index).trim();
    if (found) {
      const expects = found[1] === "flow" || found[1] === "clean" ? found[1] : "error";
      marks.push({ file, line, code, expects, knownMiss: found[2] !== undefined });
    }
    const near = NEAR_MARK.exec(code);
    if (!near) continue;
    const rule = 'a line ends with one of "$ flow", "$ clean", either with ", known miss", or "$ error"';
    misspelt.push(`${placeOf({ file, line })}: "${code.slice(near.index).trim()}" is no mark: ${rule}`);
  }
  return { marks, misspelt };
}
