/** Graphviz's DOT: states in a box for each function, from left to right. */

import type { EdgeRecord, Graph, NodeRecord, Plane } from "@dtg/core";
import { chunksOf } from "./chunks.ts";
import { type Destination, writeChunks } from "./destination.ts";
import type { ExportOptions } from "./document/sections.ts";
import { SIGNATURE } from "./signature.ts";

const DOT_VERSION = 1;
/** Graphviz reads no longer quoted string, so a longer one is joined from pieces. */
const LONGEST_PIECE = 2048;
const FILLS = ["#dbeafe", "#fde8cd", "#dcfce7", "#f3e8ff"];
const LINE_STYLES = { exact: "solid", inferred: "solid", guessed: "dashed" } as const;
const LOOKS: Partial<Record<Plane, Readonly<Record<string, string>>>> = {
  ffi: { color: "#c026d3", penwidth: "2.5" },
  call: { color: "#9ca3af" },
  runtime: { color: "#0f766e", penwidth: "2", style: "dotted", arrowhead: "empty" },
};

export async function writeDot(graph: Graph, destination: Destination, options: ExportOptions = {}): Promise<void> {
  await writeChunks(chunksOf(lines(graph, options), "\n"), destination, options);
}

function* lines(graph: Graph, { planes }: ExportOptions): Generator<string> {
  yield `// ${SIGNATURE}, DOT format ${DOT_VERSION}`;
  yield "digraph dtg {";
  yield '  rankdir=LR; fontname="Helvetica"; node [fontname="Helvetica", shape=box, style="rounded,filled"];';
  yield '  edge [fontname="Helvetica", fontsize=10];';
  const languages = [...new Set(graph.files.map(({ language }) => language))].sort().reverse();
  const fillOf = (node: NodeRecord): string => FILLS[languages.indexOf(node.metadata.language) % FILLS.length];
  // The states of a function are consecutive, and shared ones come last.
  const nodes = graph.nodes();
  let clusters = 0;
  for (const { name, states, location } of graph.functions()) {
    if (states.length === 0) continue;
    yield `  subgraph cluster_${clusters++} {`;
    yield `    label=${quoted(name || location.file)}; color="#9ca3af";`;
    for (const _ of states) {
      const node: NodeRecord = nodes.next().value;
      yield `    ${nodeLine(node, fillOf(node))}`;
    }
    yield "  }";
  }
  for (const node of nodes) yield `  ${nodeLine(node, fillOf(node))}`;
  for (const edge of graph.edges({ planes })) yield `  ${edgeLine(edge)}`;
  yield "}";
}

function nodeLine({ id, name, kind, type, constraints, metadata }: NodeRecord, fill: string): string {
  const { language, file, span } = metadata;
  const own =
    metadata.function && name.startsWith(`${metadata.function}.`) ? name.slice(metadata.function.length + 1) : name;
  const label = [type ? `${own}: ${type}` : own, ...constraints].join("\n");
  const place = `${file}:${span.line}`;
  return `${quoted(id)} ${attributes({ label, tooltip: place, fillcolor: fill, qualified: name, kind, language, place })};`;
}

function edgeLine({ id, from, to, plane, op, label, guard, confidence, ref }: EdgeRecord): string {
  const place = `${ref.file}:${ref.line}`;
  const shown = {
    label: label ? `${op} ${label}` : op,
    tooltip: [place, ...guard].join("\n"),
    style: LINE_STYLES[confidence],
  };
  return `${quoted(from)} -> ${quoted(to)} ${attributes({ id, ...shown, ...LOOKS[plane], plane, op, confidence, place })};`;
}

function attributes(values: Readonly<Record<string, string | undefined>>): string {
  const pairs = Object.entries(values).map(([name, value = ""]) => `${name}=${quoted(value)}`);
  return `[${pairs.join(", ")}]`;
}

/**
 * A string that Graphviz shows as it is. It gives backslashes and entities a meaning in labels, and its files cannot hold
 * controls, which are shown by their pictures.
 */
function quoted(text: string): string {
  const characters = Array.from(text, escaped);
  const pieces: string[] = [];
  for (let at = 0; at === 0 || at < characters.length; at += LONGEST_PIECE)
    pieces.push(`"${characters.slice(at, at + LONGEST_PIECE).join("")}"`);
  return pieces.join(" + ");
}

const ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  '"': '\\"',
  "\n": "\\n",
  "&": "&amp;",
  "\x7f": "\u2421",
};
const CONTROL_PICTURES = 0x2400;

function escaped(character: string): string {
  const code = character.charCodeAt(0);
  if (character in ESCAPES) return ESCAPES[character];
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  return /[\u0080-\u009f\u2028-\u202e\u2066-\u2069]/.test(character) ? `&#${code};` : character;
}
