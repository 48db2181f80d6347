/** Cuts a finding into pages that fit a budget of tokens, whether they are shown as JSON or as text. */
import type { Gap, Verdict } from "@dtg/core";
import { placeOf } from "../program/places.ts";
import type { Detail, Finding, Item } from "./capability.ts";
import { clipped, countTokens } from "./tokens.ts";

export const DEFAULT_TOKENS = 1000;
/** Room for a summary, a scope, a gap, an item and a cursor. */
export const FEWEST_TOKENS = 250;
/** Gaps may take this share of a page, so that they never crowd out the evidence. */
const GAP_SHARE = 0.25;

export interface AnswerGap {
  readonly at: string;
  readonly reason: string;
  readonly message: string;
}

export interface Answer {
  readonly capability: string;
  readonly summary: string;
  readonly verdict?: Verdict;
  /** What was searched. */
  readonly scope: string;
  readonly items: readonly Item[];
  /** How many items there are on all pages together. */
  readonly total: number;
  /** The first few of the places where the analysis lost sight, and how many there are. */
  readonly gaps: readonly AnswerGap[];
  readonly gapCount: number;
  /** For the next page; null on the last. */
  readonly cursor: string | null;
}

export interface Paging {
  readonly offset: number;
  readonly tokens: number;
  cursorAt(offset: number): string;
}

export function pageOf(capability: string, finding: Finding, { offset, tokens, cursorAt }: Paging): Answer {
  const { verdict, items: all } = finding;
  const gaps = distinctGaps(finding.gaps ?? []);
  const frame = {
    capability,
    summary: within(finding.summary, tokens / 5),
    ...(verdict && { verdict }),
    scope: within(finding.scope, tokens / 8),
    items: [],
    total: all.length,
    gaps: leading(gaps, tokens * GAP_SHARE),
    gapCount: gaps.length,
    cursor: cursorAt(all.length),
  };
  // The text of an answer has a few more words around it, and another cursor may be longer.
  const room = tokens - costOf(frame) - 30;
  const rest = all.slice(offset);
  const fitting = leading(rest, room);
  const items = fitting.length > 0 || rest.length === 0 ? fitting : [shrunk(rest[0], room)];
  const end = offset + items.length;
  return { ...frame, items, cursor: end < all.length ? cursorAt(end) : null };
}

const costOf = (value: unknown): number => countTokens(JSON.stringify(value)) + 1;

function leading<T>(values: readonly T[], tokens: number): T[] {
  let left = tokens;
  const over = values.findIndex((value) => {
    left -= costOf(value);
    return left < 0;
  });
  return values.slice(0, over < 0 ? values.length : over);
}

function within(text: string, tokens: number): string {
  let length = text.length;
  while (length > 1 && costOf(clipped(text, length)) > tokens) length = Math.floor(length * 0.8);
  return clipped(text, length);
}

/** An item that is larger than a page is cut, or no cursor would ever get past it. */
function shrunk(item: Item, tokens: number): Item {
  const share = tokens / Object.keys(item).length - 4;
  const cut = (detail: Detail | undefined): Detail | undefined => {
    if (typeof detail !== "object") return typeof detail === "string" ? within(detail, share) : detail;
    const kept = leading(detail, share - 4);
    return kept.length < detail.length ? [...kept, "…"] : kept;
  };
  const details = Object.entries(item).map(([name, detail]) => [name, cut(detail)]);
  const frame = { ...Object.fromEntries(details), text: "" };
  return { ...frame, text: within(item.text, tokens - costOf(frame)) };
}

/** One of each reason goes first, so that the few that are shown say the most. */
function distinctGaps(gaps: readonly Gap[]): AnswerGap[] {
  const short = gaps.map(({ location, reason, message }) => ({
    at: placeOf(location),
    reason,
    message: clipped(message, 160),
  }));
  const distinct = [...new Map(short.map((gap) => [`${gap.at} ${gap.reason}`, gap])).values()];
  const firsts = new Map(distinct.toReversed().map((gap) => [gap.reason, gap]));
  return distinct.toSorted((a, b) => Number(firsts.get(b.reason) === b) - Number(firsts.get(a.reason) === a));
}

/** An answer as a person or a model reads it. Users' text cannot start a line of its own. */
export function formatAnswer({ summary, verdict, scope, items, total, gaps, gapCount, cursor }: Answer): string {
  const lines = [
    verdict ? `${verdict}: ${summary}` : summary,
    ...items.map(formatItem),
    `scope: ${scope}`,
    ...gaps.map(({ at, reason, message }) => `gap: ${at} ${message} [${reason}]`),
    ...(gapCount > gaps.length ? [`${gapCount - gaps.length} more gaps`] : []),
    ...(cursor ? [`${items.length} of ${total} shown; for more pass cursor ${cursor}`] : []),
  ];
  return lines.map((line) => line.replace(/\r?\n/g, "\n    ")).join("\n");
}

function formatItem({ at, text, ...details }: Item): string {
  const shown = Object.entries(details).flatMap(([name, detail]) => {
    if (detail === undefined) return [];
    return detail === true ? name : `${name}: ${[detail].flat().join(", ")}`;
  });
  const notes = shown.length > 0 ? `  [${shown.join("; ")}]` : "";
  // Lines of code must start in one column.
  return text.includes("\n") ? `  ${at}${notes}\n${text}` : `  ${at}  ${text}${notes}`;
}
