/**
 * The writes of all functions, kept as integers until the graph is built. As objects they would be the largest thing on
 * the heap, and the collector would go over them again and again.
 */
import { NONE, type Value } from "../ir/unit.ts";
import type { Link } from "../link/record.ts";
import { Column } from "../support/column.ts";
import { TupleTable } from "../support/tuple-table.ts";
import type { InstructionEffects, KeyPath, Target, Write, Writer } from "./effects.ts";

const TARGET_KINDS = ["value", "parameter", "through", "published"] as const;
const WRITER_KINDS = ["step", "calls", "shared"] as const;
const KIND_BITS = 3;
const CERTAIN = 4;
const LOST = 8;
/** Its `when` and `except` follow. */
const RARE = 16;

export type ByInstruction = ReadonlyMap<Value, InstructionEffects>;

export class WriteLog {
  private readonly numbers: Column;
  private readonly pathIds = new TupleTable(2);
  private readonly paths: KeyPath[] = [[]];
  /** A `when` may still grow, so it is kept and not copied. */
  private readonly rare: Pick<Target, "when" | "except">[] = [];
  private at = 0;

  constructor(capacity: number) {
    this.numbers = new Column(capacity);
  }

  /** Gives the position from which `read` gives them back. `links` are those of the function. */
  write(byInstruction: ByInstruction, links: readonly Link[]): number {
    const { numbers } = this;
    let linkRows: Map<Link, number> | undefined;
    const start = numbers.push(byInstruction.size);
    for (const [instruction, { writes, kills }] of byInstruction) {
      numbers.push(instruction);
      numbers.push(writes.length);
      for (const { writer, targets } of writes) {
        numbers.push(WRITER_KINDS.indexOf(writer.kind));
        if (writer.kind !== "calls") numbers.push(writer.kind === "step" ? writer.step : writer.field);
        else {
          linkRows ??= new Map(links.map((link, row) => [link, row]));
          numbers.push(writer.callees.length);
          for (const { link, parameter } of writer.callees) {
            numbers.push(linkRows.get(link) ?? NONE);
            numbers.push(parameter);
          }
        }
        numbers.push(targets.length);
        for (const target of targets) this.writeTarget(target);
      }
      numbers.push(kills.length);
      for (const { value, path } of kills) {
        numbers.push(value);
        numbers.push(this.pathId(path));
      }
    }
    return start;
  }

  /** Leaves out the writes through shared fields that do not `happen`. */
  read(start: number, links: readonly Link[], happens: (field: number) => boolean): ByInstruction {
    this.at = start;
    const byInstruction = new Map<Value, InstructionEffects>();
    for (let left = this.next(); left > 0; left--) {
      const instruction = this.next();
      const writes: Write[] = [];
      for (let count = this.next(); count > 0; count--) {
        const writer = this.readWriter(links);
        const targets = this.list(() => this.readTarget());
        if (writer.kind !== "shared" || happens(writer.field)) writes.push({ writer, targets });
      }
      const kills = this.list(() => ({ value: this.next(), path: this.paths[this.next()] }));
      byInstruction.set(instruction, { writes, kills });
    }
    return byInstruction;
  }

  private writeTarget({ kind, index, pop, push, certain, lost, when, except }: Target): void {
    const { numbers } = this;
    const isRare = when !== undefined || except !== undefined;
    numbers.push(TARGET_KINDS.indexOf(kind) | (certain ? CERTAIN : 0) | (lost ? LOST : 0) | (isRare ? RARE : 0));
    numbers.push(index);
    numbers.push(this.pathId(pop));
    numbers.push(this.pathId(push));
    if (isRare) numbers.push(this.rare.push({ when, except }) - 1);
  }

  private readTarget(): Target {
    const flags = this.next();
    const index = this.next();
    const pop = this.paths[this.next()];
    const push = this.paths[this.next()];
    const rare = flags & RARE ? this.rare[this.next()] : undefined;
    return {
      kind: TARGET_KINDS[flags & KIND_BITS],
      index,
      pop,
      push,
      certain: (flags & CERTAIN) !== 0,
      when: rare?.when,
      except: rare?.except,
      lost: (flags & LOST) !== 0,
    };
  }

  private readWriter(links: readonly Link[]): Writer {
    const kind = WRITER_KINDS[this.next()];
    if (kind === "step") return { kind, step: this.next() };
    if (kind === "shared") return { kind, field: this.next() };
    return { kind, callees: this.list(() => ({ link: links[this.next()], parameter: this.next() })) };
  }

  private next(): number {
    return this.numbers.data[this.at++];
  }

  private list<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let count = this.next(); count > 0; count--) items.push(readItem());
    return items;
  }

  private pathId(path: KeyPath): number {
    let id = 0;
    for (let length = 1; length <= path.length; length++) {
      id = this.pathIds.id(id, path[length - 1]) + 1;
      if (this.pathIds.added) this.paths.push(path.slice(0, length));
    }
    return id;
  }
}
