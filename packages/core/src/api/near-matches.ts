/** Explains a selector that matches nothing, by loosening it until something does. */

import { NODE_KINDS } from "../graph/tables.ts";
import { SPREAD, SPREAD_KEYWORDS } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import type { Lookup } from "./lookup.ts";
import { lastSegment, nodeLocation, qualifiedName } from "./places.ts";
import { resolveSelector, writtenArguments } from "./select.ts";
import type { LineSelector, NamedSelector, Selector } from "./selector-syntax.ts";

/** Enough to hold the intended one, and few enough for one line. */
const OFFERED = 5;

interface Advice {
  readonly problem?: string;
  readonly near: readonly string[];
}

/** The text that follows "matches nothing". May be empty. */
export function explainMiss(lookup: Lookup, selector: Selector): string {
  const { problem, near } = advise(lookup, selector);
  const offered = [...new Set(near)].slice(0, OFFERED);
  return (problem ? `: ${problem}` : "") + (offered.length > 0 ? `; near matches: ${offered.join(", ")}` : "");
}

function advise(lookup: Lookup, selector: Selector): Advice {
  const { place } = selector;
  if (place && lookup.files(place.file).length === 0) {
    const paths = lookup.tables.files.map(({ path }) => path);
    return { problem: `the graph has no file ${place.file}`, near: nearest(place.file, paths, "/") };
  }
  if (selector.form === "line") return adviseOnLine(lookup, selector);
  const elsewhere = place ? resolveSelector(lookup, { ...selector, place: undefined }) : [];
  if (place && elsewhere.length > 0) {
    const paths = new Set(lookup.files(place.file).map((file) => lookup.tables.files[file].path));
    const distance = ({ file, line }: { file: string; line: number }) =>
      paths.has(file) ? Math.abs(line - (place.line ?? 0)) : Number.MAX_SAFE_INTEGER;
    const places = elsewhere.map(({ node }) => nodeLocation(lookup.tables, node));
    places.sort((a, b) => distance(a) - distance(b));
    return { near: places.map(({ file, line }) => `${spell(selector)}@${file}:${line}`) };
  }
  return selector.form === "arg" || selector.form === "ret"
    ? adviseOnCall(lookup, selector)
    : adviseOnVariable(lookup, selector);
}

function spell({ form, name, argument }: Pick<NamedSelector, "form" | "name" | "argument">): string {
  return `${form === "variable" ? "" : `${form}:`}${name}${argument === undefined ? "" : `#${argument}`}`;
}

function adviseOnLine(lookup: Lookup, selector: LineSelector): Advice {
  const { file, line } = selector.place;
  const names = resolveSelector(lookup, { ...selector, name: undefined })
    .map(({ node }) => lastSegment(qualifiedName(lookup.tables, node)))
    .filter(isNamed);
  if (names.length > 0) return { near: names.map((name) => `${file}:${line}:${name}`) };
  const lines = new Set<number>();
  for (const index of lookup.files(file)) lookup.visitUses(index, (_, used) => lines.add(used));
  const sorted = [...lines].sort((a, b) => Math.abs(a - line) - Math.abs(b - line) || a - b);
  return { problem: "no variable is written or read on that line", near: sorted.map((other) => `${file}:${other}`) };
}

function adviseOnCall(lookup: Lookup, selector: NamedSelector): Advice {
  const { tables } = lookup;
  const calls = lookup.calls(selector.name);
  if (calls.length > 0 && selector.form === "arg") {
    const written = calls.map((call) => writtenArguments(tables, call));
    const names = written.flat().flatMap(({ label, bound }) => [label, ...bound]);
    const named = names.filter((name) => name && name !== SPREAD && name !== SPREAD_KEYWORDS);
    const positions = written.flatMap((list) => list.map((_, position) => String(position)));
    const choices =
      typeof selector.argument === "string"
        ? [...nearest(selector.argument, named), ...named, ...positions]
        : [...positions, ...named];
    return {
      problem: choices.length > 0 ? "no call of it has that argument" : "no call of it has arguments",
      near: choices.map((argument) => spell({ ...selector, argument })),
    };
  }
  const uncalled = lookup.functions(selector.name);
  if (uncalled.length > 0) {
    return { problem: "the function exists, but no call of it was found", near: waysIntoFunctions(lookup, uncalled) };
  }
  const segments = lookup.callNames();
  const names = nearest(lastSegment(selector.name), segments.keys()).flatMap((segment) =>
    (segments.get(segment) ?? [])
      .flatMap((list) => listAt(tables.lists, list).map((name) => tables.strings[name]))
      .filter((name) => lastSegment(name) === segment),
  );
  return { near: ranked(selector.name, names).map((name) => spell({ ...selector, name })) };
}

function adviseOnVariable(lookup: Lookup, selector: NamedSelector): Advice {
  const { tables } = lookup;
  const { form, name } = selector;
  const functions = lookup.functions(name);
  if (functions.length > 0) {
    const results = resolveSelector(lookup, { form: "ret", name, parts: [] });
    return {
      problem: `${name} is a function, and a selector names data`,
      near: [...(results.length > 0 ? [`ret:${name}`] : []), ...waysIntoFunctions(lookup, functions)],
    };
  }
  if (form === "param" && lookup.nodes(name).length > 0) return { problem: "it is no parameter", near: [name] };
  if (form === "variable" && lookup.files(name).length > 0) {
    return { problem: `a file needs a line, as in ${name}:12`, near: [] };
  }
  const scope = name.slice(0, Math.max(0, name.lastIndexOf(".")));
  const neighbours = scope ? lookup.functions(scope).flatMap((index) => nodesOf(lookup, index)) : [];
  const namesakes = nearest(lastSegment(name), lookup.nodeNames().keys()).flatMap((segment) => lookup.nodes(segment));
  const names = (nodes: number[]) =>
    nodes
      .filter((node) => form !== "param" || isParameter(lookup, node))
      .map((node) => qualifiedName(tables, node))
      .filter(isNamed);
  const near = [...ranked(name, names(neighbours)), ...ranked(name, names(namesakes))];
  return { near: near.map((other) => spell({ form, name: other })) };
}

function waysIntoFunctions(lookup: Lookup, functions: readonly number[]): string[] {
  return functions
    .flatMap((index) => nodesOf(lookup, index))
    .filter((node) => isParameter(lookup, node))
    .map((node) => `param:${qualifiedName(lookup.tables, node)}`)
    .filter(isNamed);
}

function nodesOf({ tables }: Lookup, index: number): number[] {
  const { firstNode, nodeCount } = tables.functions[index];
  return Array.from({ length: nodeCount }, (_, offset) => firstNode + offset);
}

function isParameter({ tables }: Lookup, node: number): boolean {
  return NODE_KINDS[tables.nodes.kind[node]] === "parameter";
}

function isNamed(name: string): boolean {
  return !lastSegment(name).startsWith("<");
}

/** The candidates that could be `wanted` mistyped, nearest first. */
export function nearest(wanted: string, candidates: Iterable<string>, separator = "."): string[] {
  const last = (name: string) => name.slice(name.lastIndexOf(separator) + 1);
  const target = last(wanted);
  const allowed = Math.max(1, Math.floor(target.length / 3));
  const close = [...candidates].filter((candidate) => {
    const other = last(candidate);
    return Math.abs(other.length - target.length) <= allowed && editDistance(target, other) <= allowed;
  });
  return ranked(wanted, close, separator);
}

/** Each candidate is compared by as many of its last segments as `wanted` has. */
function ranked(wanted: string, candidates: readonly string[], separator = "."): string[] {
  const depth = wanted.split(separator).length;
  return [...new Set(candidates)]
    .map((name) => ({ name, distance: editDistance(wanted, name.split(separator).slice(-depth).join(separator)) }))
    .sort((a, b) => a.distance - b.distance || a.name.length - b.name.length)
    .slice(0, OFFERED)
    .map(({ name }) => name);
}

/** Insertions, deletions, changes and swaps of neighbours, ignoring case. */
function editDistance(first: string, second: string): number {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}
