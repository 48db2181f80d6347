import type { Formula, Open } from "./formula.ts";

/** What is known of open conditions at one point of a file. */
export class Facts {
  /** By a formula's id, what the enclosing arms settle; by its negative, what was assumed to make brackets match. */
  private readonly values = new Map<number, boolean>();
  private readonly trail: number[] = [];
  /** While a header is recorded, the value that each key had when the header first touched it. */
  seen: Map<number, boolean | undefined> | undefined;

  peek(key: number): boolean | undefined {
    return this.values.get(key);
  }

  get(key: number): boolean | undefined {
    const value = this.values.get(key);
    if (this.seen && !this.seen.has(key)) this.seen.set(key, value);
    return value;
  }

  set(key: number, value: boolean): void {
    this.get(key);
    this.values.set(key, value);
  }

  /** Its truth, if the enclosing arms settle it. */
  decide(formula: Formula): boolean | undefined {
    if (typeof formula === "boolean") return formula;
    if (formula.op === "not") {
      const inner = this.decide(formula.left);
      return inner === undefined ? undefined : !inner;
    }
    const known = this.get(formula.id);
    if (known !== undefined || formula.op === "atom") return known;
    const left = this.decide(formula.left);
    if (left === false) return false;
    const right = this.decide(formula.right);
    return right === false ? false : left && right;
  }

  /** Its truth in the likely configuration, as far as the enclosing arms allow that. */
  likely(formula: Formula): boolean {
    if (typeof formula === "boolean") return formula;
    if (formula.op === "not") return !this.likely(formula.left);
    const known = this.get(formula.id) ?? this.get(-formula.id);
    if (known !== undefined) return known;
    return formula.op === "atom" ? formula.likely : this.likely(formula.left) && this.likely(formula.right);
  }

  mark(): number {
    return this.trail.length;
  }

  /** Holds until `undo`. */
  settle(formula: Formula, value: boolean): void {
    if (typeof formula === "boolean") return;
    if (formula.op === "not") {
      this.settle(formula.left, !value);
      return;
    }
    if (this.get(formula.id) !== undefined) return;
    this.values.set(formula.id, value);
    this.trail.push(formula.id);
    if (formula.op === "and") this.settleParts(formula.left, formula.right, value);
  }

  undo(mark: number): void {
    while (this.trail.length > mark) this.values.delete(this.trail.pop() ?? 0);
  }

  /** Makes the value the likely one for the rest of the file. It decides nothing, so it hides no other arm. */
  assume(formula: Formula, value: boolean): void {
    if (typeof formula === "boolean") return;
    if (formula.op === "not") this.assume(formula.left, !value);
    else this.set(-formula.id, value);
  }

  private settleParts(left: Open, right: Open, value: boolean): void {
    if (value) {
      this.settle(left, true);
      this.settle(right, true);
    } else if (this.decide(left) === true) {
      this.settle(right, false);
    } else if (this.decide(right) === true) {
      this.settle(left, false);
    }
  }
}
