/**
 * Node and edge ids.
 *
 *     node      = file "::" [ function [ "~" ordinal ] "::" ] name "#" role anchor [ "." part ]
 *     examples    shop/orders.py::tidy::ref#v3     shop/orders.py::shop.orders.cache#g0
 *
 * An id holds no line number and no row number, so an edit elsewhere leaves it alone. An edge's id is a digest of its
 * ends and its operation, and is as stable as they are.
 */
import { type GraphTables, NODE_ROLES, type NodeRole } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { fileOfNode, withoutLeadingDot } from "./places.ts";

const ROLE_LETTERS: Record<NodeRole, string> = {
  value: "v",
  argument: "a",
  step: "s",
  changed: "c",
  merged: "m",
  written: "w",
  exit: "x",
  shared: "g",
};
const LETTERS = NODE_ROLES.map((role) => ROLE_LETTERS[role]);
const SEPARATOR = "::";
const NODE_ID = new RegExp(`${SEPARATOR}.*#([${LETTERS.join("")}])(-?\\d+)(?:\\.(-?\\d+))?$`, "s");

export function looksLikeNodeId(text: string): boolean {
  return NODE_ID.test(text);
}

export class NodeIds {
  private readonly functionIds: (string | undefined)[];
  private functionsById?: Map<string, number>;
  private sharedById?: Map<string, number>;

  constructor(private readonly tables: GraphTables) {
    this.functionIds = new Array(tables.functions.length);
  }

  /** The start of the ids of a function's nodes. */
  ofFunction(index: number): string {
    let id = this.functionIds[index];
    if (id === undefined) {
      const { name, file, ordinal } = this.tables.functions[index];
      const { path, module } = this.tables.files[file];
      const local = name.startsWith(`${module}.`) ? name.slice(module.length + 1) : name;
      id = `${path}${SEPARATOR}${name === module ? "<module>" : local}${ordinal > 0 ? `~${ordinal}` : ""}`;
      this.functionIds[index] = id;
    }
    return id;
  }

  of(node: number): string {
    const { nodes, strings, files } = this.tables;
    const owner = nodes.function[node];
    const start = owner === NONE ? (files[fileOfNode(this.tables, node)]?.path ?? "") : this.ofFunction(owner);
    const name = withoutLeadingDot(strings[nodes.name[node]]);
    const part = nodes.part[node] === 0 ? "" : `.${nodes.part[node]}`;
    return `${start}${SEPARATOR}${name}#${LETTERS[nodes.role[node]]}${nodes.anchor[node]}${part}`;
  }

  find(id: string): number | undefined {
    const match = NODE_ID.exec(id);
    if (!match) return undefined;
    if (match[1] === ROLE_LETTERS.shared) return this.findShared(id);
    const { nodes, functions } = this.tables;
    const anchor = Number(match[2]);
    this.functionsById ??= new Map(functions.map((_, index) => [this.ofFunction(index), index]));
    // Paths and names may hold the separator themselves, so every split is tried.
    for (let end = id.indexOf(SEPARATOR); end >= 0; end = id.indexOf(SEPARATOR, end + 1)) {
      const owner = this.functionsById.get(id.slice(0, end));
      if (owner === undefined) continue;
      const { firstNode, nodeCount } = functions[owner];
      for (let node = firstNode; node < firstNode + nodeCount; node++) {
        if (nodes.anchor[node] === anchor && this.of(node) === id) return node;
      }
    }
    return undefined;
  }

  private findShared(id: string): number | undefined {
    if (!this.sharedById) {
      const { nodes } = this.tables;
      this.sharedById = new Map();
      for (let node = 0; node < nodes.count; node++) {
        if (nodes.function[node] === NONE) this.sharedById.set(this.of(node), node);
      }
    }
    return this.sharedById.get(id);
  }
}

/**
 * A 75-bit digest in 15 letters and digits: among ten million edges, two share one about once in a billion graphs.
 * It is written out because a cryptographic hash of each edge would cost more than the rest of an export.
 */
export function edgeId(...parts: readonly string[]): string {
  let first = 0x1f3d5b79;
  let second = 0x6a09e667;
  let third = 0x3c6ef372;
  for (const part of parts) {
    for (let index = 0; index <= part.length; index++) {
      const unit = index < part.length ? part.charCodeAt(index) : 0x10000;
      first = Math.imul(first ^ unit, 0x9e3779b1);
      first ^= first >>> 15;
      second = Math.imul(second ^ unit, 0x85ebca6b);
      second ^= second >>> 13;
      third = Math.imul(third ^ unit, 0xc2b2ae35);
      third ^= third >>> 16;
    }
  }
  return `e${fiveDigits(first)}${fiveDigits(second)}${fiveDigits(third)}`;
}

function fiveDigits(lane: number): string {
  return (lane >>> 7).toString(32).padStart(5, "0");
}
