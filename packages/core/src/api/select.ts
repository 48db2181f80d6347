/** What a parsed selector names in a graph. */

import { type GraphTables, LINK_KINDS, NODE_KINDS } from "../graph/tables.ts";
import { NONE, SPREAD, SPREAD_KEYWORDS } from "../ir/unit.ts";
import { FAR, type Key, type Keys } from "../link/keys.ts";
import type { Selection } from "../query/results.ts";
import { listAt } from "../support/lists.ts";
import type { Lookup } from "./lookup.ts";
import { fileOfNode, fileOfSpan, spanAt, startLine } from "./places.ts";
import type { NamedSelector, Part, Place, Selector } from "./selector-syntax.ts";

const PARAMETER = NODE_KINDS.indexOf("parameter");
const CALL = LINK_KINDS.indexOf("call");

/** A value at a call, with the span of that call. */
interface AtCall extends Selection {
  readonly span: number;
}

export const isAtCall = (selection: Selection): selection is AtCall => "span" in selection;

export interface WrittenArgument {
  readonly node: number;
  readonly label: string;
  /** The names of the parameters that it is bound to. */
  readonly bound: readonly string[];
}

export function resolveSelector(lookup: Lookup, selector: Selector): Selection[] {
  const parts = selector.parts.map((part) => keyOf(lookup.tables.keys, part));
  return wholeSelections(lookup, selector).map((whole) => ({ ...whole, path: [...whole.path, ...parts] }));
}

function wholeSelections(lookup: Lookup, selector: Selector): Selection[] {
  const whole = (node: number): Selection => ({ node, path: [] });
  switch (selector.form) {
    case "line":
    case "variable":
      return states(lookup, selector.name, selector.place).map(whole);
    case "param":
      return parameters(lookup, selector).map(whole);
    case "arg":
      return callsAt(lookup, callArguments(lookup, selector), selector.place);
    case "ret":
      return callsAt(lookup, callResults(lookup, selector.name), selector.place);
  }
}

function keyOf(keys: Keys, part: Part): Key {
  switch (part.kind) {
    case "field":
      return keys.member(part.name);
    case "key":
      return keys.element(part.name);
    case "index":
      return keys.position(part.index);
    case "any":
      return keys.anyElement;
  }
}

function states(lookup: Lookup, name: string | undefined, place: Place | undefined): number[] {
  const named = name === undefined ? undefined : lookup.nodes(name);
  if (!place) return named ?? [];
  const used = new Set<number>();
  for (const file of lookup.files(place.file)) {
    lookup.visitUses(file, (node, line) => {
      if (place.line === undefined || line === place.line) used.add(node);
    });
  }
  return named ? named.filter((node) => used.has(node)) : [...used].sort((a, b) => a - b);
}

function parameters(lookup: Lookup, { name, place }: NamedSelector): number[] {
  const { tables } = lookup;
  const found = lookup.nodes(name).filter((node) => tables.nodes.kind[node] === PARAMETER);
  if (!place) return found;
  const files = new Set(lookup.files(place.file));
  const isOnLine = (node: number) =>
    place.line === undefined ||
    place.line === startLine(tables, tables.nodes.span[node]) ||
    place.line === tables.functions[tables.nodes.function[node]]?.span.line;
  return found.filter((node) => files.has(fileOfNode(tables, node)) && isOnLine(node));
}

/** On a line, the calls or values that start there; failing those, the calls that run across it. */
function callsAt(lookup: Lookup, values: AtCall[], place: Place | undefined): AtCall[] {
  if (!place) return values;
  const { tables } = lookup;
  const { line } = place;
  const files = new Set(lookup.files(place.file));
  const inFile = values.filter(({ span }) => files.has(fileOfSpan(tables, span)));
  if (line === undefined) return inFile;
  const starting = inFile.filter(
    ({ node, span }) => startLine(tables, span) === line || startLine(tables, tables.nodes.span[node]) === line,
  );
  if (starting.length > 0) return starting;
  return inFile.filter(({ span }) => startLine(tables, span) <= line && line <= spanAt(tables, span).endLine);
}

function callResults(lookup: Lookup, name: string): AtCall[] {
  const { calls, links } = lookup.tables;
  const spans = new Map<number, number>();
  for (const call of lookup.calls(name)) spans.set(calls.result[call], calls.span[call]);
  // Properties and operators are called without a call being written.
  for (const link of lookup.linksTo(name)) {
    if (links.kind[link] === CALL && !spans.has(links.result[link])) spans.set(links.result[link], links.span[link]);
  }
  spans.delete(NONE);
  return [...spans].map(([node, span]) => ({ node, path: [], span })).sort((a, b) => a.node - b.node);
}

export function writtenArguments({ calls, lists, strings }: GraphTables, call: number): WrittenArgument[] {
  let next = calls.firstArgument[call];
  return listAt(lists, calls.arguments[call]).map((list) => {
    const [label = "", ...bound] = listAt(lists, list).map((text) => strings[text]);
    return { node: list === 0 ? NONE : next++, label, bound };
  });
}

function callArguments(lookup: Lookup, { name, argument }: NamedSelector): AtCall[] {
  const { tables } = lookup;
  const choose = (written: WrittenArgument[]): Selection[] => {
    if (argument === undefined) return written.map(({ node }) => ({ node, path: [] }));
    return typeof argument === "number"
      ? argumentsAt(tables.keys, written, argument)
      : argumentsNamed(tables.keys, written, argument);
  };
  return lookup
    .calls(name)
    .flatMap((call) =>
      choose(writtenArguments(tables, call)).map((value) => ({ ...value, span: tables.calls.span[call] })),
    )
    .filter(({ node }) => node !== NONE);
}

/** After a spread of unknown length, every later positional argument may stand at the position. */
function argumentsAt(keys: Keys, written: readonly WrittenArgument[], position: number): Selection[] {
  const found: Selection[] = [];
  if (position >= FAR) return found;
  let remaining = position;
  let afterSpread = false;
  for (const { node, label } of written) {
    if (remaining < 0) break;
    if (label === SPREAD) {
      found.push({ node, path: [afterSpread ? keys.range(0, remaining + 1) : keys.position(remaining)] });
      afterSpread = true;
    } else if (label !== SPREAD_KEYWORDS) {
      if (afterSpread ? label === "" : remaining === 0) found.push({ node, path: [] });
      remaining--;
    }
  }
  return found;
}

function argumentsNamed(keys: Keys, written: readonly WrittenArgument[], name: string): Selection[] {
  const keyword = written.find(({ label }) => label === name);
  if (keyword) return [{ node: keyword.node, path: [] }];
  const givenByPosition = written.some(({ label, bound }) => label === "" && bound.includes(name));
  return written.flatMap(({ node, label, bound }) => {
    const isBound = bound.includes(name);
    if (label === SPREAD_KEYWORDS) return isBound || !givenByPosition ? [{ node, path: [keys.element(name)] }] : [];
    return isBound ? [{ node, path: label === SPREAD ? [keys.anyElement] : [] }] : [];
  });
}
