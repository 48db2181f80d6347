/**
 * Aliases that are there before a function begins: two parameters that are one object, or a parameter that a global
 * holds too. Callers report the first kind from their own places. The others come from the points-to sets, where those
 * are exact enough to mean something.
 */

import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import type { Cell, HeapObject } from "../link/objects.ts";
import type { Link } from "../link/record.ts";
import type { Instance } from "../link/routine.ts";
import { addTo, memo } from "../support/groups.ts";
import { type Address, isPrefix, isSameAddress, type KeyPath } from "./effects.ts";
import { isShared, type Root, sharedRoot } from "./places.ts";
import type { Trace } from "./trace.ts";
import { distinctObjects } from "./trace.ts";

/** In some instances of a function, what is written at `from` shows at `to`. */
export interface Twin {
  readonly from: Address;
  readonly to: Address;
  readonly instances: number[];
}

const NO_TWINS: readonly Twin[] = [];
/** Keys below a parameter or a shared field, and objects in all, that are searched for a second way to an object. */
const DEEPEST = 2;
const MOST_OBJECTS = 64;

export class Twins {
  private byRoot?: Map<Root, Twin[]>;
  private searched = false;

  of(root: Root): readonly Twin[] {
    return this.byRoot?.get(root) ?? NO_TWINS;
  }

  /** The shared fields whose objects the function may hold by another way too. */
  get sharedRoots(): Root[] {
    return [...(this.byRoot?.keys() ?? [])].filter(isShared);
  }

  /** Notes that a call gives two parameters one object. True if that is news. */
  report({ instances }: Link, first: number, second: number): boolean {
    let isNew = false;
    for (let at = 1; at < instances.length; at += 2)
      isNew = this.pair({ root: first, path: [] }, { root: second, path: [] }, instances[at]) || isNew;
    return isNew;
  }

  /** Adds what the points-to sets tell, the first time that it is called. */
  search(trace: Trace): void {
    if (this.searched) return;
    this.searched = true;
    const fields = trace.writableFieldsRead();
    for (const instance of trace.routine.instances) {
      for (const ways of waysToObjects(trace, instance, fields).values()) {
        for (let second = 1; second < ways.length; second++) {
          for (let first = 0; first < second; first++)
            if (areTwins(ways[first], ways[second])) this.pair(ways[first], ways[second], instance.index);
        }
      }
    }
  }

  private pair(first: Address, second: Address, instance: number): boolean {
    this.add(second, first, instance);
    return this.add(first, second, instance);
  }

  private add(from: Address, to: Address, instance: number): boolean {
    this.byRoot ??= new Map();
    const twins = memo(this.byRoot, from.root, () => []);
    const known = findTwin(twins, from, to);
    if (!known) return twins.length < LIMITS.summaryEntries && twins.push({ from, to, instances: [instance] }) > 0;
    if (!known.instances.includes(instance)) known.instances.push(instance);
    return false;
  }
}

function findTwin(twins: readonly Twin[], from: Address, to: Address): Twin | undefined {
  for (const twin of twins) if (isSameAddress(twin.from, from) && isSameAddress(twin.to, to)) return twin;
  return undefined;
}

/** Callers know more surely whether they pass one object twice, and an object that holds itself is found at the load. */
function areTwins(first: Address, second: Address): boolean {
  if (first.root === second.root) return !isPrefix(first.path, second.path);
  return first.root < 0 || second.root < 0 || first.path.length + second.path.length > 0;
}

function waysToObjects(trace: Trace, instance: Instance, fields: readonly number[]): Map<HeapObject, Address[]> {
  const { heap, solver, sharedFields } = trace.linker;
  const ways = new Map<HeapObject, Address[]>();
  const pending: [HeapObject, Address][] = [];
  const visit = (cell: Cell | undefined, root: Root, above: KeyPath, key?: Key): void => {
    if (cell === undefined || pending.length >= MOST_OBJECTS) return;
    for (const object of distinctObjects(solver.objects(cell), instance)) {
      if (pending.length >= MOST_OBJECTS) return;
      const address = { root, path: key === undefined ? above : above.concat(key) };
      // What lies below a second way to an object has the same twins as below the first.
      if (!ways.has(object)) pending.push([object, address]);
      addTo(ways, object, address);
    }
  };
  trace.routine.body.info.parameters.forEach((_, index) => {
    visit(instance.firstCell + index, index, []);
  });
  for (const field of fields) {
    const { owner, key } = sharedFields[field];
    visit(heap.writtenFields(owner)?.get(key), sharedRoot(field), []);
  }
  for (const [object, { root, path }] of pending) {
    if (path.length >= DEEPEST || pending.length >= MOST_OBJECTS) break;
    heap.writtenFields(object)?.each((key, cell) => {
      visit(cell, root, path, key);
    });
  }
  return ways;
}
