/** Class hierarchies: linearisation, and who defines a member. */
import { memo } from "../support/groups.ts";
import type { ClassObject, Shape } from "./objects.ts";

export interface ClassDraft extends Pick<ClassObject, "id" | "name" | "definition" | "members"> {
  readonly bases: readonly ClassObject[];
  readonly shape?: Shape;
  readonly concurrent?: boolean;
  readonly outside?: boolean;
  readonly metaclass?: ClassObject;
}

export function makeClass(draft: ClassDraft): ClassObject {
  const { bases } = draft;
  const order: ClassObject[] = [];
  const type: ClassObject = {
    kind: "class",
    id: draft.id,
    name: draft.name,
    definition: draft.definition,
    bases,
    order,
    descendants: [],
    members: draft.members,
    shape: draft.shape ?? bases.find((base) => base.shape !== "object")?.shape ?? "object",
    concurrent: draft.concurrent ?? bases.some((base) => base.concurrent),
    outside: draft.outside ?? bases.some((base) => base.outside),
    metaclass: draft.metaclass ?? bases.find((base) => base.metaclass)?.metaclass,
  };
  order.push(type, ...linearise(bases));
  for (const ancestor of order.slice(1)) ancestor.descendants.push(type);
  return type;
}

/** C3 (Barrett et al. 1996). Where the bases admit no consistent order, the leftmost candidate goes first. */
function linearise(bases: readonly ClassObject[]): ClassObject[] {
  if (bases.length === 1) return [...bases[0].order];
  let pending = [...bases.map((base) => base.order), bases].filter((list) => list.length > 0);
  const order: ClassObject[] = [];
  while (pending.length > 0) {
    const lists = pending;
    const free = lists.find(([head]) => lists.every((list) => list.indexOf(head) <= 0)) ?? lists[0];
    order.push(free[0]);
    pending = lists.map((list) => list.filter((type) => type !== free[0])).filter((list) => list.length > 0);
  }
  return order;
}

export function inherits(type: ClassObject, ancestor: ClassObject): boolean {
  return type.order.includes(ancestor);
}

/** Whether one object can be an instance of both. */
export function related(a: ClassObject, b: ClassObject): boolean {
  if (inherits(a, b) || inherits(b, a)) return true;
  const fewer = a.descendants.length <= b.descendants.length ? a : b;
  const other = fewer === a ? b : a;
  for (const descendant of fewer.descendants) if (inherits(descendant, other)) return true;
  return false;
}

/** The class whose member an instance of exactly `type` finds, looking only after `after` if that is given. */
export function ownerOf(type: ClassObject, name: string, after?: ClassObject): ClassObject | undefined {
  const { order } = type;
  for (let index = after ? order.indexOf(after) + 1 : 0; index < order.length; index++) {
    if (order[index].members.has(name)) return order[index];
  }
  return undefined;
}

/** Finds, and remembers, the other owners that subclasses of a class bring in for a member. */
export class Overrides {
  private readonly known = new Map<
    ClassObject,
    Map<string, { descendantCount: number; owners: readonly ClassObject[] }>
  >();

  of(type: ClassObject, name: string, after?: ClassObject): readonly ClassObject[] {
    const { descendants } = type;
    if (descendants.length === 0) return descendants;
    const known = memo(this.known, type, () => new Map());
    const key = after ? `${after.id} ${name}` : name;
    const cached = known.get(key);
    if (cached?.descendantCount === descendants.length) return cached.owners;
    const own = ownerOf(type, name, after);
    const owners = new Set<ClassObject>(cached?.owners);
    for (const descendant of descendants.slice(cached?.descendantCount)) {
      const owner = descendant.definition && ownerOf(descendant, name, after);
      if (owner && owner !== own) owners.add(owner);
    }
    const entry = { descendantCount: descendants.length, owners: [...owners] };
    known.set(key, entry);
    return entry.owners;
  }
}
