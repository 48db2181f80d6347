/** Which nodes of a graph lie on every path from node 0 to another (Cooper, Harvey and Kennedy 2001). */
import { NONE } from "@dtg/core";

type Edges = readonly (readonly number[])[];

export function reversed(successors: Edges): number[][] {
  const predecessors = successors.map((): number[] => []);
  successors.forEach((targets, node) => {
    for (const target of targets) predecessors[target].push(node);
  });
  return predecessors;
}

export class Dominators {
  /** By node, its immediate dominator. Node 0 has `NONE`, as has any that it does not reach. */
  readonly parent: Int32Array;
  private readonly finished: Int32Array;

  constructor(successors: Edges, predecessors: Edges = reversed(successors)) {
    const order = postorder(successors);
    this.finished = new Int32Array(successors.length).fill(NONE);
    order.forEach((node, position) => {
      this.finished[node] = position;
    });
    this.parent = new Int32Array(successors.length).fill(NONE);
    const others = order.reverse().slice(1);
    for (let changed = true; changed; ) {
      changed = false;
      for (const node of others) {
        const known = predecessors[node].filter((other) => other === 0 || this.parent[other] !== NONE);
        const parent = known.reduce((a, b) => this.common(a, b));
        changed ||= parent !== this.parent[node];
        this.parent[node] = parent;
      }
    }
  }

  /** A node dominates itself. */
  dominates(above: number, node: number): boolean {
    let at = node;
    while (at !== NONE && this.finished[at] < this.finished[above]) at = this.parent[at];
    return at === above;
  }

  private common(first: number, second: number): number {
    let [a, b] = [first, second];
    while (a !== b) {
      if (this.finished[a] < this.finished[b]) a = this.parent[a];
      else b = this.parent[b];
    }
    return a;
  }
}

function postorder(successors: Edges): number[] {
  const order: number[] = [];
  const next = new Int32Array(successors.length);
  const seen = new Set([0]);
  for (const path = [0]; path.length > 0; ) {
    const node = path[path.length - 1];
    const target = successors[node][next[node]++];
    if (target === undefined) order.push(path.pop() as number);
    else if (!seen.has(target)) {
      seen.add(target);
      path.push(target);
    }
  }
  return order;
}
