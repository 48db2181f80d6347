import type { Body } from "../ir/body.ts";
import { Access, Op, type Value } from "../ir/unit.ts";

const NO_LOADS: ReadonlyMap<Value, Value> = new Map();

/**
 * Finds loads that read back what was just stored: `self.x = v` followed by `self.x`, with nothing in between that could
 * run other code. Such a load sees that one store, which points-to sets, being blind to order, could not tell.
 */
export function findForwardedLoads(body: Body): ReadonlyMap<Value, Value> {
  if (!hasStore(body)) return NO_LOADS;
  const forwarded = new Map<Value, Value>();
  /** The first value read from each place, so that `a.b` read twice is one base. */
  const read = new Map<string, Value>();
  const same = new Map<Value, Value>();
  let lastPlace: string | undefined;
  let lastStore = 0;

  const placeOf = (instruction: Value): string | undefined => {
    const op = body.op(instruction);
    if (op === Op.readName || op === Op.writeName) return `${body.detail(instruction)} ${body.text(instruction)}`;
    const origin = body.origin(body.operand(instruction, 0));
    const base = same.get(origin) ?? origin;
    if (body.detail(instruction) !== Access.element) return `${base}.${body.text(instruction)}`;
    const key = body.constant(body.operand(instruction, 1));
    return key && `${base}[${key.literal} ${key.text}`;
  };
  const forget = (): void => {
    lastPlace = undefined;
    if (read.size > 0) read.clear();
  };

  for (let block = 0; block < body.blockCount; block++) {
    if (body.predecessorCount(block) !== 1 || body.predecessor(block, 0) !== block - 1) forget();
    for (let value = body.blockStart(block); value < body.blockEnd(block); value++) {
      const op = body.op(value);
      if (op === Op.store || op === Op.writeName) {
        lastPlace = placeOf(value);
        lastStore = value;
        if (lastPlace === undefined) forget();
        else read.delete(lastPlace);
      } else if (op === Op.load || op === Op.readName) {
        const place = placeOf(value);
        const earlier = place === undefined ? undefined : read.get(place);
        if (place !== undefined && place === lastPlace) forwarded.set(value, lastStore);
        else if (earlier !== undefined) same.set(value, earlier);
        else {
          // A member that has not been read yet may be a property.
          if (op === Op.load && body.detail(value) !== Access.internal) lastPlace = undefined;
          if (place !== undefined) read.set(place, value);
        }
      } else if (op !== Op.constant && op !== Op.copy && op !== Op.refine) forget();
    }
  }
  return forwarded.size > 0 ? forwarded : NO_LOADS;
}

function hasStore(body: Body): boolean {
  for (let value = 0; value < body.size; value++) {
    if (body.op(value) === Op.store || body.op(value) === Op.writeName) return true;
  }
  return false;
}
