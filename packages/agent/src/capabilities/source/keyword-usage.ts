import { lastSegment, NODE_KINDS, NODE_ROLES } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { callSitesOf } from "../../program/call-sites.ts";
import { isCarried } from "../../program/carried.ts";
import { functionLabel, isTestFile, isTopLevel, lineOwners } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFiles } from "../../program/resolve.ts";
import { COMMENT, layoutOf, STRING } from "./layout.ts";

/** The most telling first. `code` is any other use in code. */
const ROLES = ["definition", "write", "call", "code", "string", "comment"] as const;
type Role = (typeof ROLES)[number];
const WORD_CHARACTER = String.raw`[\p{L}\p{N}_]`;

export const keywordUsage = capability({
  name: "keyword-usage",
  group: "source",
  means: "Every line that has a word or a literal text, with its function and the part that the word plays there.",
  useWhen: "You have an identifier, a key or an error message, and want each place that spells it.",
  proves: "The text is on those lines, and on no other line of the files in the graph.",
  doesNotProve: "That equal words name the same thing, or that no code builds the word at run time.",
  parameters: {
    keyword: { type: "text", required: true, about: "a word or a literal text on one line; no pattern" },
    file: { type: "text", about: "only in this file or folder" },
    in: {
      type: "choice",
      choices: ["all", "code", "string", "comment"],
      default: "all",
      about: "docstrings are strings",
    },
    partial: { type: "boolean", default: false, about: "also within longer words, and in any case" },
  },
  run(program, { keyword, file, in: wanted, partial }) {
    program.requireSources();
    const pattern = patternOf(keyword, partial);
    const files = file ? resolveFiles(program, file) : program.tables.files.map(({ path }) => path);
    const known = knownRoles(program, keyword);
    const uses = files.flatMap((path) =>
      program.lines(path).flatMap((text, at) => {
        if (text.search(pattern) < 0) return [];
        const place = { file: path, line: at + 1 };
        const masked = layoutOf(program, path).masked[at];
        const parts = [...text.matchAll(pattern)].map(({ index }) => partAt(masked[index]));
        const part = ROLES.find((one) => parts.includes(one) && (wanted === "all" || wanted === one));
        return part ? { place, role: part === "code" ? (known.get(placeOf(place)) ?? part) : part } : [];
      }),
    );
    const rank = ({ place, role }: (typeof uses)[number]): number =>
      ROLES.indexOf(role) + (isTestFile(place.file) ? ROLES.length : 0);
    const counts = ROLES.map((role) => [uses.filter((use) => use.role === role).length, role] as const);
    const listed = counts.flatMap(([count, role]) => (count > 0 ? `${count} ${role}` : [])).join(", ");
    const fileCount = new Set(uses.map(({ place }) => place.file)).size;
    const isBlind = wanted !== "all" && files.some((path) => !layoutOf(program, path).isKnown);
    const caveat = isBlind ? "; beyond Python and C, all but text in double quotes counts as code" : "";
    return {
      verdict: uses.length > 0 ? "found" : isBlind ? "unknown" : "none",
      summary: `'${keyword}' is on ${uses.length > 0 ? `${counted(uses.length, "line")} of ${counted(fileCount, "file")}: ${listed}` : "no line"}`,
      scope: `${wanted === "all" ? "all text" : `only ${wanted} text`} of ${counted(files.length, "source file")}, ${partial ? "in any case and within words" : "whole words in the same case; partial=true loosens that"}${caveat}`,
      items: uses
        .sort((a, b) => rank(a) - rank(b))
        .map(({ place, role }): Item => {
          const owner = lineOwners(program, place.file)[place.line];
          const isInside = owner !== undefined && !isTopLevel(program, owner);
          return {
            at: placeOf(place),
            text: program.code(place),
            role,
            ...(isInside && { in: functionLabel(program, owner) }),
          };
        }),
    };
  },
});

const partAt = (masked: string): Role => (masked === COMMENT ? "comment" : masked === STRING ? "string" : "code");

function patternOf(keyword: string, partial: boolean): RegExp {
  const literal = keyword.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (partial) return new RegExp(literal, "giu");
  const before = new RegExp(`^${WORD_CHARACTER}`, "u").test(keyword) ? `(?<!${WORD_CHARACTER})` : "";
  const after = new RegExp(`${WORD_CHARACTER}$`, "u").test(keyword) ? `(?!${WORD_CHARACTER})` : "";
  return new RegExp(before + literal + after, "gu");
}

/** By place, what the graph says that a name does there. */
function knownRoles(program: Program, name: string): Map<string, Role> {
  const { lookup } = program.snapshot;
  const { nodes, classes } = program.tables;
  const roles = new Map<string, Role>();
  for (const { location, written } of program.index(callSitesOf).named(name))
    if (lastSegment(written) === lastSegment(name)) roles.set(placeOf(location), "call");
  for (const node of lookup.nodes(name)) {
    const kind = NODE_KINDS[nodes.kind[node]];
    if (NODE_ROLES[nodes.role[node]] !== "value" || isCarried(program, node)) continue;
    if (kind === "parameter") roles.set(placeOf(program.stateLocation(node)), "definition");
    else if (kind === "local") roles.set(placeOf(program.stateLocation(node)), "write");
  }
  const definitions = [
    ...lookup.functions(name).map((row) => program.functionLocation(row)),
    ...classes.filter((one) => one.name.split(/[. ]/).at(-1) === name).map(({ location }) => location),
  ];
  // A definition may start with a result's type, on a line above its name.
  for (const { file, line, endLine } of definitions) {
    const named = layoutOf(program, file)
      .masked.slice(line - 1, endLine)
      .findIndex((text) => text.includes(name));
    roles.set(placeOf({ file, line: line + Math.max(0, named) }), "definition");
  }
  return roles;
}
