import type { Key } from "../link/keys.ts";
import type { Linker } from "../link/linker.ts";
import { Step } from "../link/record.ts";
import type { Routine, Slot } from "../link/routine.ts";
import { memo } from "../support/groups.ts";

const NO_KEYS: readonly Key[] = [];

/**
 * The members that some function sets as a pair: `stream.state = state` and `state.stream = stream`. Programs keep
 * such pairs in step, so what is loaded through one is taken to lead back through the other, in every function.
 */
export class BackPointers {
  /** For a member, those through which what it holds leads back, each with the record held if types are known. */
  private readonly pairs = new Map<Key, { back: Key; held: string | undefined }[]>();

  constructor(private readonly linker: Linker) {
    for (const routine of linker.routines) this.findPairs(routine);
  }

  private findPairs(routine: Routine): void {
    const { steps, keys } = this.linker;
    const { size } = routine.body;
    let stores: Map<number, Key> | undefined;
    for (let step = steps.first(routine, 0); step < steps.first(routine, size); step++) {
      const [kind, key] = [steps.kind(step), steps.detail(step)];
      if (kind !== Step.replace && kind !== Step.store) continue;
      const [held, holder] = [routine.holder(steps.from(step)), routine.holder(steps.to(step))];
      const isNamed = keys.info(key).family === "member" && keys.isExact(key);
      if (!isNamed || Math.max(held, holder) >= size) continue;
      const [inner, outer] = [routine.body.origin(held), routine.body.origin(holder)];
      stores ??= new Map();
      const opposite = inner === outer ? undefined : stores.get(outer * size + inner);
      stores.set(inner * size + outer, key);
      if (opposite === undefined) continue;
      this.add(key, opposite, recordOf(routine, held) ?? recordOf(routine, inner));
      this.add(opposite, key, recordOf(routine, holder) ?? recordOf(routine, outer));
    }
  }

  /** The members through which what a load step finds leads back to its base. */
  after(routine: Routine, step: number): readonly Key[] {
    const { steps, keys } = this.linker;
    const pairs = this.pairs.get(keys.strict(steps.detail(step)));
    if (!pairs) return NO_KEYS;
    const to = steps.to(step);
    const kind = to < routine.body.size ? routine.body.staticType(to)?.kind : undefined;
    if (kind !== undefined && kind !== "pointer") return [];
    return pairs.filter(({ held }) => held === recordOf(routine, to)).map(({ back }) => back);
  }

  private add(key: Key, back: Key, held: string | undefined): void {
    const known = memo(this.pairs, key, () => []);
    if (!known.some((pair) => pair.back === back && pair.held === held)) known.push({ back, held });
  }
}

function recordOf({ body }: Routine, slot: Slot): string | undefined {
  const record = slot < body.size ? body.staticType(slot)?.record : undefined;
  return record === undefined ? undefined : body.unit.classes[record].name;
}
