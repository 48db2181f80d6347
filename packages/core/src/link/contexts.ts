/**
 * Decides which calls get a copy of their callee.
 *
 * The search matches calls with returns by itself, so a copy is only needed where the *edges* of a function hang on its
 * caller: which function it calls, which key it reads, which branch it takes, which object it makes.
 */
import type { Body } from "../ir/body.ts";
import { Access, type Constant, NONE, Op } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import { memo } from "../support/groups.ts";
import type { Instance, Routine } from "./routine.ts";

/** Sets of parameters, as bits. Parameters past the last bit share it. */
interface Traits {
  /** It hands out a closure or class of its own making. */
  readonly factory: boolean;
  /** Parameters that it calls, calls methods of, or uses as keys. */
  readonly decisive: number;
  /** Parameters on which it branches. */
  readonly tested: number;
  /** Parameters that it returns, stores or passes on. */
  readonly relayed: number;
}

export interface Call {
  readonly caller: Instance;
  readonly callee: Routine;
  /** For each parameter, the constant that it is given. */
  readonly constants: readonly (Constant | undefined)[];
  /** The parameters that are given functions or classes. */
  readonly definitions: readonly number[];
  readonly decorates: boolean;
}

const MADE_HERE = 1 << 30;
const bitOf = (parameter: number): number => 1 << Math.min(parameter, 29);

export class ContextPolicy {
  private readonly traits = new Map<Routine, Traits>();
  private factoryBudget: number;
  private specialisationBudget: number;
  private spareBudget: number = LIMITS.spareInstructions;

  constructor(programSize: number) {
    this.factoryBudget = programSize * LIMITS.factoryShare + LIMITS.spareInstructions;
    this.specialisationBudget = programSize * LIMITS.specialisationShare + LIMITS.spareInstructions;
  }

  /** Whether a closure may have an instance of its own, apart from others made by the same code. */
  grantsClosure(callee: Routine): boolean {
    return callee.instances.length * callee.body.size <= LIMITS.factoryInstructions;
  }

  /** Rules out most calls before their arguments are looked at. */
  mayGrant(caller: Instance, callee: Routine): boolean {
    const budget = Math.max(this.factoryBudget, this.specialisationBudget, this.spareBudget);
    if (caller.depth >= LIMITS.contextDepth || budget < callee.body.size) return false;
    for (let above: Instance | undefined = caller; above; above = above.caller) {
      if (above.routine === callee) return false;
    }
    return true;
  }

  /** Whether a call that `mayGrant` admits gets an instance of its own. */
  grants({ caller, callee, constants, definitions, decorates }: Call): boolean {
    const { size } = callee.body;
    const traits = memo(this.traits, callee, () => traitsOf(callee.body));
    const used = traits.decisive | traits.relayed;
    const higherOrder = traits.factory || definitions.some((parameter) => used & bitOf(parameter));
    // Decorators and what top-level code sets up run once each, so their copies grow with the program and no faster.
    const allocates = callee.rules.allocates?.(callee) ?? false;
    const runsOnce = decorates || (caller.setsUp && caller.depth < LIMITS.factoryDepth);
    const picks = caller.isVariant && traits.decisive !== 0;
    if (
      (allocates || picks || (higherOrder && runsOnce)) &&
      size <= LIMITS.factorySize &&
      this.grantsClosure(callee) &&
      this.factoryBudget >= size
    ) {
      this.factoryBudget -= size;
      return true;
    }

    const sensitive = traits.decisive | traits.tested;
    const specialised =
      higherOrder || constants.some((constant, parameter) => constant && sensitive & bitOf(parameter));
    const small = size <= LIMITS.factorySize / 4 && used !== 0;
    if (
      (specialised || small) &&
      callee.instances.length < LIMITS.specialisations &&
      this.specialisationBudget >= size
    ) {
      this.specialisationBudget -= size;
      return true;
    }
    if (this.spareBudget < size) return false;
    this.spareBudget -= size;
    return true;
  }
}

function traitsOf(body: Body): Traits {
  const sources = new Int32Array(body.size);
  let factory = false;
  let decisive = 0;
  let tested = 0;
  let relayed = 0;
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    const count = body.operandCount(value);
    let all = op === Op.parameter ? bitOf(value) : 0;
    for (let position = 0; position < count; position++) {
      const operand = body.operand(value, position);
      if (operand !== NONE) all |= sources[operand];
    }
    if (op === Op.class || (op === Op.function && count > 0)) all |= MADE_HERE;
    // Calling a closure does not hand it out.
    sources[value] = op === Op.call && sources[body.operand(value, 0)] & MADE_HERE ? all & ~MADE_HERE : all;
    if (op === Op.call) {
      decisive |= sources[body.operand(value, 0)];
      relayed |= all;
    } else if (op === Op.return || op === Op.store || op === Op.writeName) {
      relayed |= all;
      factory ||= (all & MADE_HERE) !== 0;
    }
    const keyed = (op === Op.load || op === Op.store || op === Op.erase) && body.detail(value) === Access.element;
    if (keyed) decisive |= sources[body.operand(value, 1)];
  }
  for (let block = 0; block < body.blockCount; block++) {
    if (body.test(block) !== NONE) tested |= sources[body.test(block)];
  }
  return { factory, decisive, tested, relayed };
}
