/** Ties what an agent wrote to the nodes and edges of the present graph, wherever their code is unchanged. */
import { createHash } from "node:crypto";
import { addTo, EDGE_OP_NAMES, type Gap, type Location, memo, NONE } from "@dtg/core";
import type { Program } from "../program/program.ts";
import { type Anchor, type Annotation, type Field, readAnnotations } from "./annotation-file.ts";

const isFunction = ({ tables }: Program, row: number): boolean =>
  row !== NONE && tables.functions[row].name !== tables.files[tables.functions[row].file].module;

/** Indentation counts only from the first line's, so that a function may move into or out of a block. */
function digest(program: Program, { file, line, endLine }: Location): string {
  const lines = program.lines(file).slice(line - 1, endLine);
  const indent = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  const text = lines.map((one) => (one.startsWith(indent) ? one.slice(indent.length) : one)).join("\n");
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** Top-level code is as long as its file, so a state there hangs on its own lines alone. */
export function anchorOf(program: Program, node: number): Anchor {
  const { ids } = program.snapshot;
  const owner = program.tables.nodes.function[node];
  return isFunction(program, owner)
    ? { node: ids.of(node), function: ids.ofFunction(owner), code: digest(program, program.functionLocation(owner)) }
    : { node: ids.of(node), function: null, code: digest(program, program.stateLocation(node)) };
}

const withoutOrdinal = (id: string): string => id.replace(/~\d+$/, "");
const nameIn = (id: string): string => withoutOrdinal(id.slice(id.lastIndexOf("::")));
const withoutPosition = (id: string): string => id.replace(/(#[a-z])[-\d.]+$/, "$1");

function functionsByName({ tables, snapshot }: Program): Map<string, number[]> {
  const rows = new Map<string, number[]>();
  for (const row of tables.functions.keys()) addTo(rows, nameIn(snapshot.ids.ofFunction(row)), row);
  return rows;
}

function nodeAt(program: Program, anchor: Anchor): number | undefined {
  const { ids, lookup } = program.snapshot;
  const node = ids.find(anchor.node);
  if (node !== undefined && anchorOf(program, node).code === anchor.code) return node;
  const home = anchor.function;
  if (home === null) {
    // Its position in the top-level code shifts with every statement that is added above it.
    const wanted = withoutPosition(anchor.node);
    const named = lookup.nodes(wanted.slice(wanted.lastIndexOf("::") + 2, -2));
    const same = named.filter(
      (one) => withoutPosition(ids.of(one)) === wanted && anchorOf(program, one).code === anchor.code,
    );
    return same.length === 1 ? same[0] : undefined;
  }
  const namesakes = program.index(functionsByName).get(nameIn(home)) ?? [];
  // While its file has a function of that name, a copy elsewhere is not this one moved.
  const near = namesakes.filter((row) => withoutOrdinal(ids.ofFunction(row)) === withoutOrdinal(home));
  const same = (near.length > 0 ? near : namesakes).filter(
    (row) => digest(program, program.functionLocation(row)) === anchor.code,
  );
  return same.length === 1 ? ids.find(ids.ofFunction(same[0]) + anchor.node.slice(home.length)) : undefined;
}

const anchoredNodes = (): Map<string, number> => new Map();

/** How each shows in an item. The names keep them apart from what the analysis found. */
export interface Notes {
  readonly agentSemantics?: readonly string[];
  readonly agentType?: readonly string[];
  readonly agentConstraints?: readonly string[];
}

export class Annotations {
  private readonly texts = new Map<string, readonly string[]>();

  private constructor(
    private readonly program: Program,
    all: readonly Annotation[],
    /** Says so if the file is damaged. */
    readonly gaps: readonly Gap[],
  ) {
    const known = program.index(anchoredNodes);
    for (const { on, op, field, texts } of all) {
      const nodes = on.map((anchor) =>
        memo(known, `${anchor.code} ${anchor.node}`, () => nodeAt(program, anchor) ?? NONE),
      );
      if (!nodes.includes(NONE)) this.texts.set(`${field} ${nodes} ${op}`, texts);
    }
  }

  /** Without sources it cannot be told whether the code has changed, so there are none. */
  static async read(program: Program, file: string | undefined): Promise<Annotations> {
    if (file === undefined || !program.graph.sourceText) return new Annotations(program, [], []);
    const { annotations, damage } = await readAnnotations(file);
    const location = { file, line: 1, column: 0, endLine: 1, endColumn: 0 };
    const gaps = damage
      ? [{ reason: "damaged-annotations", location, message: `annotations may be missing: ${damage}` }]
      : [];
    return new Annotations(program, annotations, gaps);
  }

  ofNode(node: number): Notes {
    const [type, constraints] = [this.get("type", [node], null), this.get("constraints", [node], null)];
    return {
      ...(type.length > 0 && { agentType: type }),
      ...(constraints.length > 0 && { agentConstraints: constraints }),
    };
  }

  ofEdges(crossed: readonly number[]): Notes {
    const { from, to, op } = this.program.tables.edges;
    const texts = crossed.flatMap((edge) => this.get("semantics", [from[edge], to[edge]], EDGE_OP_NAMES[op[edge]]));
    return texts.length > 0 ? { agentSemantics: texts } : {};
  }

  private get(field: Field, nodes: readonly number[], op: string | null): readonly string[] {
    return this.texts.get(`${field} ${nodes} ${op}`) ?? [];
  }
}
