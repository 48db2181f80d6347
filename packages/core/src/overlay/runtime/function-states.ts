/** The states of one function by the instructions that make them, including those that an overlay adds. */
import { NODE_KINDS, NODE_ROLES, type NodeColumns, type NodeKind, type NodeRole } from "../../graph/tables.ts";
import type { Body } from "../../ir/body.ts";
import { NONE, Op, type Value } from "../../ir/unit.ts";
import { addTo, memo } from "../../support/groups.ts";
import type { Extension, Row } from "../extension.ts";

/** The anchors of a function's exits. */
export const Exit = { result: 0, thrown: 1, firstEffect: 2 } as const;

export class FunctionStates {
  private readonly nodes = new Map<string, number>();
  /** By value: the instructions that change it. */
  private readonly changes = new Map<Value, Value[]>();
  private readonly following = new Map<number, ReadonlySet<number>>();
  /** The row of `spans` for instruction 0. */
  private firstSpan = NONE;

  constructor(
    private readonly extension: Extension,
    readonly row: number,
    readonly body: Body,
  ) {
    const { firstNode, nodeCount } = extension.tables.functions[row];
    for (let node = firstNode; node < firstNode + nodeCount; node++) this.file(node, extension.nodes.at(node));
  }

  /** False if it has no state by which to tell where its instructions lie. */
  get isPlaced(): boolean {
    return this.firstSpan !== NONE;
  }

  find(role: NodeRole, anchor: number, part = 0): number {
    return this.nodes.get(`${role} ${anchor} ${part}`) ?? NONE;
  }

  spanOf(instruction: Value): number {
    return this.firstSpan + instruction;
  }

  /** The instruction whose span that is, or `NONE`. */
  instructionAt(span: number): Value {
    const instruction = span - this.firstSpan;
    return instruction >= 0 && instruction < this.body.size ? instruction : NONE;
  }

  guardOf(instruction: Value): number {
    const { blocks, functions } = this.extension.tables;
    return blocks.guard[functions[this.row].firstBlock + this.body.blockOf(instruction)];
  }

  /** The value that has the states of an operand. */
  operand(instruction: Value, position: number): Value {
    const { body } = this;
    let value =
      position === NONE || position >= body.operandCount(instruction) ? NONE : body.operand(instruction, position);
    while (value !== NONE && body.op(value) === Op.refine) value = body.operand(value, 0);
    return value;
  }

  /** The states in which a value may come to an instruction. */
  before(value: Value, instruction: Value): number[] {
    const { body } = this;
    if (value === NONE) return [];
    const found = new Set<number>();
    const blocks = new Set<number>();
    const look = (block: number, end: Value): void => {
      const earlier = (this.changes.get(value) ?? []).filter((at) => at < end && at >= body.blockStart(block));
      if (earlier.length > 0) found.add(this.find("changed", Math.max(...earlier), value));
      else if (block === body.blockOf(value)) found.add(this.find("value", value));
      else if (this.find("merged", block, value) !== NONE) found.add(this.find("merged", block, value));
      else for (let at = 0; at < body.predecessorCount(block); at++) blocks.add(body.predecessor(block, at));
    };
    look(body.blockOf(instruction), instruction);
    for (const block of blocks) look(block, body.blockEnd(block));
    return [...found].filter((node) => node !== NONE);
  }

  /** Whether `later` can run after `instruction`, with the same `value`: a loop that makes it again does not count. */
  follows(later: Value, instruction: Value, value: Value): boolean {
    const { body } = this;
    const [from, to, home] = [body.blockOf(instruction), body.blockOf(later), body.blockOf(value)];
    if (from === to && later > instruction) return true;
    const reached = memo(this.following, from * body.blockCount + home, () => {
      const blocks = new Set<number>();
      const goOn = (block: number): void => {
        for (let at = 0; at < body.successorCount(block); at++) blocks.add(body.successor(block, at));
      };
      goOn(from);
      for (const block of blocks) if (block !== home) goOn(block);
      return blocks;
    });
    return reached.has(to) && (to !== home || body.op(later) === Op.phi);
  }

  /** A step within an instruction. */
  addStep(instruction: Value, name: string): number {
    let part = 0;
    while (this.find("step", instruction, part) !== NONE) part++;
    return this.add("step", instruction, part, "intermediate", name, this.spanOf(instruction));
  }

  /** `like` is a state whose description it shares. */
  add(role: NodeRole, anchor: number, part: number, kind: NodeKind, name: string, span: number, like = NONE): number {
    const { extension } = this;
    const row = {
      function: this.row,
      name: extension.string(name),
      kind: NODE_KINDS.indexOf(kind),
      role: NODE_ROLES.indexOf(role),
      anchor,
      part,
      span,
      description: like === NONE ? 0 : extension.nodes.at(like).description,
      constraints: 0,
    };
    const node = extension.nodes.add(row);
    this.file(node, row);
    return node;
  }

  private file(node: number, { role, anchor, part, span }: Row<NodeColumns>): void {
    this.nodes.set(`${NODE_ROLES[role]} ${anchor} ${part}`, node);
    if (NODE_ROLES[role] === "changed") addTo(this.changes, part, anchor);
    if (NODE_ROLES[role] === "value") this.firstSpan = span - anchor;
  }
}
