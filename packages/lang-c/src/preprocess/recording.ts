/** The result of including a header, with all that it depended on, so that another file can reuse it. */
import { type Binding, sameBinding } from "./bindings.ts";
import type { Expander } from "./expander.ts";
import type { Findings } from "./findings.ts";
import { append, type Piece, withArm } from "./piece.ts";
import type { Arm, ArmGroup } from "./token.ts";

export interface Recording {
  readonly seen: ReadonlyMap<string, Binding>;
  readonly tested: ReadonlyMap<string, Binding>;
  readonly facts: ReadonlyMap<number, boolean | undefined>;
  /** The arm around the `#include`. */
  readonly arm: Arm | undefined;
  readonly tokens: readonly Piece[];
  readonly changes: ReadonlyMap<string, Binding>;
  readonly assumptions: ReadonlyMap<number, boolean>;
  readonly findings: Findings;
  readonly spent: number;
}

function addAbsent<K, V>(target: Map<K, V> | undefined, source: ReadonlyMap<K, V>): void {
  if (target) for (const [key, value] of source) if (!target.has(key)) target.set(key, value);
}

/** What a header depends on, the header that includes it depends on too. */
function inherit({ macros, facts }: Expander, recording: Pick<Recording, "seen" | "tested" | "facts">): void {
  for (const [name, binding] of recording.tested) {
    if (!macros.seen?.has(name) && !macros.tested?.has(name)) macros.tested?.set(name, binding);
  }
  addAbsent(macros.seen, recording.seen);
  addAbsent(facts.seen, recording.facts);
}

export function record(expander: Expander, arm: Arm | undefined, findings: Findings, include: () => void): Recording {
  const { macros, facts, output } = expander;
  const outer = { seen: macros.seen, tested: macros.tested, facts: facts.seen };
  const [start, mark, spentBefore] = [output.tokens.length, macros.mark(), expander.spent];
  const inner = {
    seen: new Map<string, Binding>(),
    tested: new Map<string, Binding>(),
    facts: new Map<number, boolean | undefined>(),
  };
  [macros.seen, macros.tested, facts.seen] = [inner.seen, inner.tested, inner.facts];
  include();
  [macros.seen, macros.tested, facts.seen] = [outer.seen, outer.tested, outer.facts];
  inherit(expander, inner);
  const assumptions = new Map<number, boolean>();
  for (const [key, before] of inner.facts) {
    const after = facts.peek(key);
    if (after !== undefined && after !== before) assumptions.set(key, after);
  }
  const tokens = output.tokens.slice(start);
  const changes = macros.changesSince(mark);
  return { ...inner, arm, tokens, changes, assumptions, findings, spent: expander.spent - spentBefore };
}

/** Whether the header would do the same here, given that the files are the same. */
export function applies(recording: Recording, { macros, facts }: Expander): boolean {
  for (const [name, then] of recording.tested) {
    const now = macros.peek(name);
    if (!sameBinding(then, now) && !(then?.kind === "macro" && now?.kind === "macro")) return false;
  }
  for (const [key, then] of recording.facts) if (facts.peek(key) !== then) return false;
  for (const [name, then] of recording.seen) if (!sameBinding(then, macros.peek(name))) return false;
  return true;
}

export function replay(recording: Recording, expander: Expander, arm: Arm | undefined): void {
  const { macros, facts, output } = expander;
  inherit(expander, recording);
  for (const [name, binding] of recording.changes) macros.set(name, binding);
  for (const [key, value] of recording.assumptions) facts.set(key, value);
  expander.spent += recording.spent;
  if (arm === recording.arm) {
    append(output.tokens, recording.tokens);
    return;
  }
  // The arms around the `#include` are part of every token, so these must be copies.
  const arms = new Map<Arm | undefined, Arm | undefined>([[recording.arm, arm]]);
  const groups = new Map<ArmGroup, ArmGroup>();
  const move = (old: Arm | undefined): Arm | undefined => {
    if (old && !arms.has(old)) {
      const group = groups.get(old.group) ?? { exhaustive: old.group.exhaustive };
      groups.set(old.group, group);
      arms.set(old, { parent: move(old.parent), group, condition: old.condition });
    }
    return arms.get(old);
  };
  for (const token of recording.tokens) output.tokens.push(withArm(token, move(token.arm)));
}
