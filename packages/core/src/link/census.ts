import type { Program } from "../frontend.ts";
import { Body } from "../ir/body.ts";
import { Access, Op } from "../ir/unit.ts";
import { shortName } from "./objects.ts";

/** What can be counted in a program before it is linked. */
export class Census {
  readonly instructionCount: number = 0;
  /** Members that some code assigns. */
  readonly assigned = new Set<string>();
  /** Members that some code assigns on anything but a method's own instance, and so perhaps on a class. */
  readonly assignedFromOutside = new Set<string>();
  private readonly counts = new Map<string, number>();

  constructor(program: Program) {
    for (const { unit } of program.files) {
      for (let index = 0; index < unit.functions.length; index++) {
        const body = new Body(unit, index);
        this.instructionCount += body.size;
        this.count(body);
      }
    }
  }

  /** How often a name is read or called, as a member or by itself. */
  uses(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  private count(body: Body): void {
    for (let value = 0; value < body.size; value++) {
      const op = body.op(value);
      const member = (op === Op.load || op === Op.store) && body.detail(value) === Access.member;
      if (op === Op.store && member) {
        this.assigned.add(body.text(value));
        const onReceiver = body.info.receiver === "instance" && body.origin(body.operand(value, 0)) === 0;
        if (!onReceiver) this.assignedFromOutside.add(body.text(value));
      } else if (op === Op.call || op === Op.readName || member) {
        const name = shortName(body.text(value));
        this.counts.set(name, this.uses(name) + 1);
      }
    }
  }
}
