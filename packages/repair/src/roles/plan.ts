/** Reads the maintenance agent's reply. */
import type { Problem } from "./dialogue.ts";
import { linesOf } from "./quote.ts";

export interface Change {
  /** As the model wrote it: a file, with a function or a line. */
  readonly place: string;
  readonly text: string;
}

export interface Plan {
  readonly cause: string;
  readonly changes: readonly Change[];
}

/** The fault is not in the code that was shown. */
export interface Referral {
  readonly elsewhere: string;
  /** The name of the code to look at, if the model knows it. */
  readonly show?: string;
}

interface Part {
  readonly keyword: string;
  readonly opening: string;
  readonly lines: string[];
}

/** With whatever Markdown a model puts around it: `**CHANGE 1:** …`, `### Cause`, `2. CHANGE: …`. */
const KEYWORD =
  /^[\s#>*_-]*(?:\d+[.)][\s*_]*)?(?:root )?(cause|change|elsewhere|show)(?: #?\d+)?[*_]*(?:\s*:(?:\*+|_+(?=\s))?(.*)|\s*)$/i;
const NOTHING = /^\W*(no|none|n\/a|not applicable|unknown)\W*$/i;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Within a fence a keyword is code, unless the fence began before the plan did and so holds all of it. */
function partsOf(reply: string): Part[] {
  const parts: Part[] = [];
  let isInCode = false;
  for (const line of linesOf(reply)) {
    const [, keyword, opening = ""] = KEYWORD.exec(line) ?? [];
    if (keyword && (!isInCode || keyword === keyword.toUpperCase())) {
      parts.push({ keyword: keyword.toUpperCase(), opening: opening.trim(), lines: [] });
      isInCode = false;
    } else if (parts.length > 0) {
      if (FENCE.test(line)) isInCode = !isInCode;
      parts[parts.length - 1].lines.push(line);
    }
  }
  const last = parts.at(-1)?.lines ?? [];
  const closing = last.findLastIndex((line) => FENCE.test(line));
  if (isInCode && FENCE.test(reply)) last.length = closing;
  return parts;
}

const textOf = ({ opening, lines }: Part): string => [opening, ...lines].join("\n").trim();

/** The place is on the keyword's line or on the next. What to do follows it, on further lines or after a dash. */
function changeOf(part: Part): Change {
  const [first, ...rest] = linesOf(textOf(part));
  const gap = /\s[-–—]+\s|:\s(?=\S+\s)/.exec(first);
  const below = rest.join("\n").trim();
  if (!gap || below) return { place: first, text: below };
  return { place: first.slice(0, gap.index), text: first.slice(gap.index + gap[0].length).trim() };
}

export function readPlan(reply: string): Plan | Referral | Problem {
  const parts = partsOf(reply);
  const under = (keyword: string) => parts.filter((part) => part.keyword === keyword);
  const cause = under("CAUSE").map(textOf).join("\n");
  const changes = under("CHANGE").map(changeOf);
  // Weak models fill in every field that they were shown.
  const filled = (keyword: string) =>
    under(keyword)
      .map(textOf)
      .filter((text) => !NOTHING.test(text));
  const [reasons, [show]] = [filled("ELSEWHERE"), filled("SHOW").filter(Boolean)];
  if (reasons.length > 0 && changes.length > 0)
    return { problem: "The reply has both CHANGE and ELSEWHERE. Give one or the other." };
  if (changes.length === 0 && (reasons.length > 0 || show))
    return { elsewhere: reasons.join("\n") || cause, show: show && linesOf(show)[0] };
  if (changes.length === 0) return { problem: "The reply has no line that starts with CHANGE: or ELSEWHERE:." };
  if (changes.some(({ text }) => text === ""))
    return { problem: "A CHANGE: line must be followed by lines that say what to change there." };
  return { cause, changes };
}

export function planText({ cause, changes }: Plan): string {
  const parts = changes.map(({ place, text }) => `CHANGE: ${place}\n${text}`);
  return (cause ? [`CAUSE: ${cause}`, ...parts] : parts).join("\n");
}
