import { DtgError, NODE_KINDS, NODE_ROLES } from "@dtg/core";
import { capability, type Finding, type Item } from "../../ask/capability.ts";
import { isCarried } from "../../program/carried.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { functionLabel, isAnonymous, isTopLevel, lineOwners } from "../../program/functions.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionsNamed, type Line, resolveFunction, resolveLine } from "../../program/resolve.ts";
import { layoutOf, STRING, type Stretch } from "./layout.ts";
import { isLine } from "./source-window.ts";

const SCOPE = "whole lines of statements, or of a compound statement's head; conditions are those that lead there";
const LINES_ONLY = "single lines, since this language's syntax is not known here: a statement may span more";
const DOCSTRING = new RegExp(`^[rRuU]?[${STRING} ]+$`);

export const patchLocation = capability({
  name: "patch-location",
  group: "source",
  means: "The exact lines at which a change to a function, a line or a value goes, with indentation and conditions.",
  useWhen: "You know what to change, and need the lines to replace or to insert at.",
  proves: "The lines hold whole statements, so code with that indentation can go before them or in their place.",
  doesNotProve: "That a change there is right, or enough.",
  parameters: {
    target: { type: "text", required: true, about: "a function, a FILE:LINE, or a selector of a value" },
  },
  run(program, { target: written }) {
    program.requireSources();
    const target = written.trim();
    if (isLine(program, target)) return forLine(program, resolveLine(program, target));
    const isFunction = !/^(?:param|arg|ret):/.test(target) && functionsNamed(program, target).length > 0;
    return isFunction ? forFunction(program, resolveFunction(program, target)) : forValue(program, target);
  },
});

const scopeFor = (program: Program, files: readonly string[]): string =>
  files.every((file) => layoutOf(program, file).isKnown) ? SCOPE : LINES_ONLY;

const linesText = ({ line, endLine }: Pick<Stretch, "line" | "endLine">): string =>
  line === endLine ? `line ${line}` : `lines ${line}-${endLine}`;

/** On a comment or a blank line, the next. */
function stretchAt(program: Program, { file, line }: Line): Stretch {
  const { stretches } = layoutOf(program, file);
  const found = stretches.find(({ endLine }) => endLine >= line) ?? stretches.at(-1);
  if (!found) throw new DtgError("no-match", `${file} has no code`);
  return found;
}

function forLine(program: Program, place: Line): Finding {
  const stretch = stretchAt(program, place);
  const item = itemOf(program, place.file, stretch, "replace, or insert before");
  return {
    summary: `the change goes at ${linesText(stretch)} of ${place.file}`,
    scope: scopeFor(program, [place.file]),
    items: [item],
  };
}

function forFunction(program: Program, row: number): Finding {
  const location = program.functionLocation(row);
  const { file } = location;
  const { head, body } = partsOf(program, row);
  const returns = body.filter(({ line, code }) => /\breturn\b/.test(code) && lineOwners(program, file)[line] === row);
  const whole = { ...head, line: decoratedLine(program, file, head, location.line), endLine: location.endLine };
  return {
    summary: `${program.functionName(row)} is ${linesText(whole)} of ${file}; new code at its start goes ${startOf(body, head)}`,
    scope: scopeFor(program, [file]),
    items: [
      entryItem(program, row),
      withoutConditions(itemOf(program, file, whole, "replace the whole function")),
      ...returns.map((stretch) => itemOf(program, file, stretch, "replace a return, or insert before")),
    ],
  };
}

/** A function's own place starts after its decorators. */
function decoratedLine(program: Program, file: string, head: Stretch, line: number): number {
  const { stretches } = layoutOf(program, file);
  let first = stretches.indexOf(head);
  while (stretches[first - 1]?.code.startsWith("@")) first--;
  return Math.min(line, stretches[first].line);
}

const startOf = (body: readonly Stretch[], head: Stretch): string =>
  body.length > 0 ? `before line ${body[0].line}` : `into ${linesText(head)}`;

function forValue(program: Program, selector: string): Finding {
  const { nodes } = program.tables;
  // A variable's name selects its assignments, but a write through a pointer or a method gives it a value too.
  const changed = program.snapshot.lookup.nodes(selector).filter((node) => NODE_ROLES[nodes.role[node]] === "changed");
  const selected = [...new Set([...program.select(selector, "target").map(({ node }) => node), ...changed])];
  const made = selected.filter((node) => !isCarried(program, node));
  const states = (made.length > 0 ? made : selected)
    .map((node) => ({ node, ...program.stateLocation(node) }))
    .sort(byPlace);
  const items = states.map(({ node, ...location }): Item => {
    const owner = nodes.function[node];
    const stretch = stretchAt(program, location);
    const isInHead =
      NODE_KINDS[nodes.kind[node]] === "parameter" &&
      !isAnonymous(program, owner) &&
      stretch.line <= partsOf(program, owner).head.line;
    return isInHead ? entryItem(program, owner) : itemOf(program, location.file, stretch, "replace, or insert before");
  });
  const distinct = [...new Map(items.map((item) => [item.at, item])).values()];
  return {
    summary: `${selector} gets its value at ${counted(distinct.length, "place")}`,
    scope: scopeFor(
      program,
      states.map(({ file }) => file),
    ),
    items: distinct,
  };
}

/** The body starts after a docstring, and is empty if it shares the head's line. */
function partsOf(program: Program, row: number): { head: Stretch; body: Stretch[] } {
  const location = program.functionLocation(row);
  const { stretches, isPython, isC } = layoutOf(program, location.file);
  const own = stretches.filter(({ line, endLine }) => endLine >= location.line && line <= location.endLine);
  const at = own.findIndex(({ code }) => (isPython ? /^(?:async\s+)?def\b/.test(code) : !isC || code.includes("{")));
  const hasHead = !isTopLevel(program, row);
  const body = own.slice(hasHead ? Math.max(at, 0) + 1 : 0);
  const isSkipped = isPython && body.length > 1 && DOCSTRING.test(body[0].code);
  return {
    head: own[hasHead ? Math.max(at, 0) : 0] ?? stretchAt(program, location),
    body: isSkipped ? body.slice(1) : body,
  };
}

function entryItem(program: Program, row: number): Item {
  const { file } = program.functionLocation(row);
  const { head, body } = partsOf(program, row);
  if (body.length === 0) return itemOf(program, file, head, "replace: the body has no line of its own");
  const item = withoutConditions(itemOf(program, file, body[0], "insert before, to run on entry"));
  return DOCSTRING.test(body[0].code) ? { ...item, change: "insert after, to run on entry" } : item;
}

function itemOf(program: Program, file: string, stretch: Stretch, change: string): Item {
  const { line, endLine } = stretch;
  const owner = lineOwners(program, file)[line];
  const when = owner === undefined ? [] : conditionsAt(program, owner, file, stretch);
  return {
    at: placeOf({ file, line }),
    text: program.code({ file, line }),
    change,
    endLine,
    indent: describeIndent(program.lines(file)[line - 1]),
    ...(owner !== undefined && { in: functionLabel(program, owner) }),
    ...(when.length > 0 && { when }),
    ...(layoutOf(program, file).lacksBraces(stretch) && { needsBraces: true }),
  };
}

const withoutConditions = ({ when: _, ...item }: Item): Item => item;

/** What runs no code, such as a bare declaration, has those of the next statement at its depth. */
function conditionsAt(program: Program, owner: number, file: string, stretch: Stretch): string[] {
  const flow = controlFlowOf(program, owner);
  const indentOf = ({ line }: Stretch): number => program.lines(file)[line - 1].search(/\S/);
  for (const next of layoutOf(program, file).stretches) {
    if (next.endLine < stretch.line) continue;
    if (next.line > stretch.endLine && indentOf(next) !== indentOf(stretch)) break;
    for (let line = next.line; line <= next.endLine; line++) {
      const [block] = flow.blocksAt({ file, line });
      if (block !== undefined) return flow.conditions(block).map(({ text }) => text);
    }
  }
  return isTopLevel(program, owner) ? [] : ["not known: no code runs here"];
}

/** `1 tab, 4 spaces` */
function describeIndent(text: string): string {
  const runs = /^[ \t]*/.exec(text)?.[0].match(/ +|\t+/g) ?? [""];
  return runs.map((run) => counted(run.length, run.startsWith("\t") ? "tab" : "space")).join(", ");
}
