import type { Key } from "../link/keys.ts";
import type { Linker } from "../link/linker.ts";
import { Step } from "../link/record.ts";
import { memo } from "../support/groups.ts";
import { TupleTable } from "../support/tuple-table.ts";

/**
 * Finds the members that some function sets as a pair: `stream.state = state` and `state.stream = stream`. Programs keep
 * such pairs in step, so what is loaded through one is taken to lead back through the other, in every function.
 */
export function findBackPointers({ steps, routines, keys }: Linker): ReadonlyMap<Key, ReadonlySet<Key>> {
  const backPointers = new Map<Key, Set<Key>>();
  const stores = new TupleTable(3);
  const storeKeys: Key[] = [];
  for (let step = 0; step < steps.count; step++) {
    const [kind, key] = [steps.kind(step), steps.detail(step)];
    if (kind !== Step.replace && kind !== Step.store) continue;
    const routine = routines[steps.routine(step)];
    const [held, holder] = [routine.holder(steps.from(step)), routine.holder(steps.to(step))];
    const isNamed = keys.info(key).family === "member" && keys.isExact(key);
    if (!isNamed || Math.max(held, holder) >= routine.body.size) continue;
    const [inner, outer] = [routine.body.origin(held), routine.body.origin(holder)];
    const opposite = inner === outer ? -1 : stores.find(routine.id, outer, inner);
    storeKeys[stores.id(routine.id, inner, outer)] = key;
    if (opposite < 0) continue;
    memo(backPointers, key, () => new Set()).add(storeKeys[opposite]);
    memo(backPointers, storeKeys[opposite], () => new Set()).add(key);
  }
  return backPointers;
}
