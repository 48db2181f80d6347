/**
 * What a name means to the preprocessor. After
 *
 *     #ifdef A
 *     #define N 1
 *     #endif
 *
 * `N` is bound to a fork: the macro if `defined(A)`, otherwise nothing, which stands for "the sources do not say".
 * A later test of `A` or of `N` is thereby related to this one.
 */
import type { Facts } from "./facts.ts";
import { atom, type Open } from "./formula.ts";
import { hashPair } from "./hash.ts";
import type { Macro } from "./macro.ts";

/** A fork with more leaves keeps only the likely one and one other, so that every use of a name stays cheap. */
const MAX_FORK_LEAVES = 24;

export const UNDEFINED = { kind: "undefined", id: 1 } as const;

export type Leaf = Macro | typeof UNDEFINED | undefined;
export type Binding = Leaf | Fork;

export interface Fork {
  readonly kind: "fork";
  readonly id: number;
  readonly leaves: number;
  /** One of its macros. */
  readonly sample: Macro | undefined;
  /** Its macros do not all expand alike. */
  readonly varied: boolean;
  readonly test: Open;
  /** The test as the user wrote it. */
  readonly condition: string;
  readonly taken: Binding;
  readonly otherwise: Binding;
}

const leavesOf = (binding: Binding) => (binding?.kind === "fork" ? binding.leaves : 1);

const isVaried = (binding: Binding) => binding?.kind === "fork" && binding.varied;

function sampleOf(binding: Binding): Macro | undefined {
  return binding?.kind === "fork" ? binding.sample : binding?.kind === "macro" ? binding : undefined;
}

export function sameBinding(a: Binding, b: Binding): boolean {
  return a?.id === b?.id;
}

function expandAlike(a: Binding, b: Binding): boolean {
  return sameBinding(a, b) || (a?.kind === "macro" && b?.kind === "macro" && a.signature === b.signature);
}

export function fork(test: Open, condition: string, taken: Binding, otherwise: Binding, facts: Facts): Binding {
  if (expandAlike(taken, otherwise)) return facts.likely(test) ? taken : otherwise;
  const id = hashPair(hashPair(test.id, taken?.id ?? 0), otherwise?.id ?? 0);
  const leaves = leavesOf(taken) + leavesOf(otherwise);
  const [first, second] = [sampleOf(taken), sampleOf(otherwise)];
  const varied = isVaried(taken) || isVaried(otherwise) || (!!first && !!second && !expandAlike(first, second));
  const whole: Fork = { kind: "fork", id, leaves, sample: first ?? second, varied, test, condition, taken, otherwise };
  if (leaves <= MAX_FORK_LEAVES) return whole;
  const [likely, ...others] = possibilities(whole, facts);
  const other = others.find(({ leaf }) => !expandAlike(leaf, likely.leaf));
  return other ? fork(atom(id, true), likely.condition, likely.leaf, other.leaf, facts) : likely.leaf;
}

/** Follows the forks that the enclosing arms settle, as far as the first that they do not. */
export function narrow(binding: Binding, facts: Facts): Binding {
  let current = binding;
  while (current?.kind === "fork") {
    const value = facts.decide(current.test);
    if (value === undefined) break;
    current = value ? current.taken : current.otherwise;
  }
  return current;
}

export function likelyLeaf(binding: Binding, facts: Facts): Leaf {
  let current = binding;
  while (current?.kind === "fork") current = facts.likely(current.test) ? current.taken : current.otherwise;
  return current;
}

export interface Possibility {
  readonly leaf: Leaf;
  readonly condition: string;
}

/** The leaves that the enclosing arms allow, the likely one first. */
export function possibilities(binding: Binding, facts: Facts): Possibility[] {
  const found: Possibility[] = [];
  const visit = (node: Binding, path: readonly string[]): void => {
    const current = narrow(node, facts);
    if (current?.kind !== "fork") {
      found.push({ leaf: current, condition: conjoin(path) });
      return;
    }
    const likely = facts.likely(current.test);
    for (const value of [likely, !likely]) {
      const mark = facts.mark();
      facts.settle(current.test, value);
      visit(
        value ? current.taken : current.otherwise,
        path.concat(value ? current.condition : negate(current.condition)),
      );
      facts.undo(mark);
    }
  };
  visit(binding, []);
  return found;
}

const SIMPLE_CONDITION = /^!?[\p{ID_Continue}$]+(\([^()]*\))?$/u;

export function negate(condition: string): string {
  const negated = /^!\(([^()]*)\)$/.exec(condition);
  if (negated) return negated[1];
  if (!SIMPLE_CONDITION.test(condition)) return `!(${condition})`;
  return condition.startsWith("!") ? condition.slice(1) : `!${condition}`;
}

export function conjoin(conditions: readonly string[]): string {
  if (conditions.length === 1) return conditions[0];
  return conditions.map((text) => (/\|\||\?/.test(text) ? `(${text})` : text)).join(" && ");
}

/** The bindings at one point of a file, with the means to take back an arm's changes. */
export class MacroTable {
  private readonly bindings: Map<string, Binding>;
  private readonly trail: { readonly name: string; readonly before: Binding }[] = [];
  /** While a header is recorded, the binding that each name had when the header first used or changed it. */
  seen: Map<string, Binding> | undefined;
  /** Likewise, for the names of which it only asked whether they are defined. */
  tested: Map<string, Binding> | undefined;

  constructor(initial: ReadonlyMap<string, Binding>) {
    this.bindings = new Map(initial);
  }

  peek(name: string): Binding {
    return this.bindings.get(name);
  }

  get(name: string): Binding {
    const binding = this.bindings.get(name);
    if (this.seen !== undefined && !this.seen.has(name)) this.seen.set(name, binding);
    return binding;
  }

  /** For a caller to whom all definitions are alike. */
  test(name: string): Binding {
    const binding = this.bindings.get(name);
    if (this.tested && !this.tested.has(name) && !this.seen?.has(name)) this.tested.set(name, binding);
    return binding;
  }

  set(name: string, binding: Binding): void {
    const before = this.get(name);
    if (sameBinding(before, binding)) return;
    this.trail.push({ name, before });
    this.bindings.set(name, binding);
  }

  mark(): number {
    return this.trail.length;
  }

  changesSince(mark: number): Map<string, Binding> {
    const changes = new Map<string, Binding>();
    for (let i = mark; i < this.trail.length; i++) changes.set(this.trail[i].name, this.peek(this.trail[i].name));
    return changes;
  }

  undo(mark: number): void {
    for (let i = this.trail.length - 1; i >= mark; i--) this.bindings.set(this.trail[i].name, this.trail[i].before);
    this.trail.length = mark;
  }
}
