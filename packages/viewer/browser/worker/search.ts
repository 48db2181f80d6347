/** Finds states by pieces of their names, and by selector. */
import { DtgError, NODE_KINDS, NONE, qualifiedName } from "@dtg/core";
import { type Match, type Matches, MOST_MATCHES } from "../protocol.ts";
import { counted } from "../text.ts";
import type { Project } from "./project.ts";

const SUGGESTIONS = 6;
const PARAMETER = NODE_KINDS.indexOf("parameter");

/** A variable, by its first state. */
interface Entry {
  readonly node: number;
  /** The qualified name in lower case. */
  readonly key: string;
}

export class Finder {
  private knownEntries?: Entry[];

  constructor(private readonly project: Project) {}

  search(input: string): Matches {
    const text = input.trim();
    if (!text) return { matches: [], total: 0, advice: null };
    const words = text
      .replace(/^param:/, "")
      .toLowerCase()
      .split(/\s+/);
    const last = words[words.length - 1];
    const { kind } = this.project.tables.nodes;
    const wantsParameter = text.startsWith("param:");
    const rankOf = ({ key, node }: Entry) =>
      (key === last || key.endsWith(`.${last}`) ? 0 : key.includes(`.${last}.`) ? 2000 : 4000) +
      (kind[node] === PARAMETER ? 0 : 1000) +
      key.length;
    const found = this.entries()
      .filter(
        ({ key, node }) => words.every((word) => key.includes(word)) && (!wantsParameter || kind[node] === PARAMETER),
      )
      .map((entry) => ({ node: entry.node, rank: rankOf(entry) }))
      .sort((a, b) => a.rank - b.rank);
    const named = found.slice(0, MOST_MATCHES).map(({ node }) => this.match(node));
    try {
      const nodes = new Set(this.project.require("the selector", text).map(({ node }) => node));
      const whole = {
        selector: text,
        name: text,
        detail: `selector · ${counted(nodes.size, "state")}`,
        language: null,
      };
      // A bare word means one of the variables of that name more often than all of them.
      const matches = /^[\p{ID_Continue}]+$/u.test(text) ? [...named, whole] : [whole, ...named];
      return { matches, total: found.length + 1, advice: null };
    } catch (error) {
      if (!(error instanceof DtgError)) throw error;
      return { matches: named, total: found.length, advice: named.length > 0 ? null : error.message };
    }
  }

  /** Parameters worth a first look: the most used of each function, those that call another language first. */
  suggestions(): Match[] {
    const { project } = this;
    const { nodes, edges, functions, files } = project.tables;
    const { outStart } = project.engine.adjacency;
    const crossers = new Set<number>();
    for (let edge = 0; edge < edges.count; edge++)
      if (project.isPass(edge) && project.crossing(edge)) crossers.add(nodes.function[edges.from[edge]]);
    const best = new Map<number, { node: number; score: number }>();
    for (let node = 0; node < nodes.count; node++) {
      const owner = nodes.function[node];
      if (nodes.kind[node] !== PARAMETER || owner === NONE || files[functions[owner].file].library) continue;
      const uses = outStart[node + 1] - outStart[node];
      if (uses === 0 || /^(self|cls|<.*)$/.test(project.ownName(node))) continue;
      const score = uses / (uses + 1) + (crossers.has(owner) ? 2 : 0) + (functions[owner].summary ? 1 : 0);
      if (score > (best.get(owner)?.score ?? 0)) best.set(owner, { node, score });
    }
    const ranked = [...best.values()].sort((a, b) => b.score - a.score);
    return ranked.slice(0, SUGGESTIONS).map(({ node }) => this.match(node));
  }

  private entries(): Entry[] {
    if (this.knownEntries) return this.knownEntries;
    const { tables } = this.project;
    const { nodes, strings } = tables;
    const firsts = new Map<number, number>();
    for (let node = 0; node < nodes.count; node++) {
      if (strings[nodes.name[node]].startsWith("<")) continue;
      const variable = (nodes.function[node] + 1) * strings.length + nodes.name[node];
      if (!firsts.has(variable) || nodes.kind[node] === PARAMETER) firsts.set(variable, node);
    }
    this.knownEntries = [...firsts.values()].map((node) => ({ node, key: qualifiedName(tables, node).toLowerCase() }));
    return this.knownEntries;
  }

  private match(node: number): Match {
    const { id, name, kind, metadata } = this.project.records.node(node);
    const plain = kind === "parameter" ? `param:${name}` : name;
    const selector = [plain, `${plain}@${metadata.file}`].find((text) => this.namesOnly(text, node)) ?? id;
    return { selector, name, detail: `${kind} · ${metadata.file}:${metadata.span.line}`, language: metadata.language };
  }

  /** Whether a selector names this variable and no other function's. */
  private namesOnly(selector: string, node: number): boolean {
    const owners = this.project.tables.nodes.function;
    const found = this.project.nodesNamed(selector);
    return found.includes(node) && found.every((one) => owners[one] === owners[node]);
  }
}
