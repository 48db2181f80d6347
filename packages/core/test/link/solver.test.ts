import fc from "fast-check";
import { expect, test } from "vitest";
import { makeClass } from "../../src/link/classes.ts";
import { Heap } from "../../src/link/heap.ts";
import { Keys } from "../../src/link/keys.ts";
import { type ClassObject, type HeapObject, NOTHING, WIDENED } from "../../src/link/objects.ts";

function world() {
  const keys = new Keys();
  const heap = new Heap(keys, {
    objectsPerValue: 6,
    objectsBesideWidened: 2,
    mergesCopies: true,
    releasesWatchers: false,
  });
  const define = (name: string, ...bases: ClassObject[]) =>
    makeClass({ id: heap.newId(), name, bases, members: new Set(), definition: {} as ClassObject["definition"] });
  const list = makeClass({ id: heap.newId(), name: "list", bases: [], members: new Set(), shape: "sequence" });
  return { keys, heap, solver: heap.solver, define, list };
}

const ids = (objects: Iterable<HeapObject>) => [...objects].map(({ id }) => id).sort((a, b) => a - b);

test("below the limits, a cell has exactly the objects of the cells that lead to it, in whatever order edges come", () => {
  const edges = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.boolean()), { maxLength: 12 });
  const property = fc.property(edges, (given) => {
    const { heap, solver, list } = world();
    const first = solver.newCells(6);
    const objects = Array.from({ length: 6 }, () => heap.allocate(list));
    for (const [index, object] of objects.entries()) solver.add(first + index, object);
    for (const [from, to, settles] of given) {
      solver.include(first + from, first + to);
      if (settles) while (solver.propagate());
    }
    while (solver.propagate());
    for (const index of objects.keys()) {
      const sources = new Set([index]);
      for (const cell of sources) for (const [from, to] of given) if (to === cell) sources.add(from);
      expect(ids(solver.objects(first + index))).toEqual(ids([...sources].map((source) => objects[source])));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a watcher hears of each object once, whether it came before or after", () => {
  const { heap, solver, list } = world();
  const cell = solver.newCells();
  const [early, late] = [heap.allocate(list), heap.allocate(list)];
  const heard: HeapObject[] = [];
  solver.add(cell, early);
  while (solver.propagate());
  solver.watch(cell, (object) => heard.push(object));
  for (const object of [early, late, late]) solver.add(cell, object);
  while (solver.propagate());
  expect(heard).toEqual([early, late]);
});

test.each([false, true])("a watcher that had nothing of use is told so last (sealed: %s)", (sealed) => {
  const { heap, solver, list } = world();
  const cell = solver.newCells();
  const object = heap.allocate(list);
  solver.add(cell, object);
  if (sealed) solver.seal(cell);
  const heard: HeapObject[] = [];
  solver.watch(cell, () => true);
  solver.watch(cell, (one) => heard.push(one) < 0);
  while (solver.propagate());
  expect([solver.starveNext(), solver.starveNext()]).toEqual([true, false]);
  expect(heard).toEqual([object, NOTHING]);
});

test("too many instances become the stand-in of their class, which has what they held", () => {
  const { keys, heap, solver, define, list } = world();
  const type = define("Box");
  const [cell, content] = [solver.newCells(), heap.allocate(list)];
  const boxes = Array.from({ length: 7 }, () => heap.allocate(type));
  solver.add(heap.field(boxes[0], keys.member("item")), content);
  for (const box of boxes) solver.add(cell, box);
  const read = heap.view(heap.standIn(type), keys.member("item"));
  while (solver.propagate());
  expect(solver.objects(cell)).toEqual([heap.standIn(type)]);
  expect(solver.objects(read)).toEqual([content]);
});

test("too many classes become their base, and too many bases become anything", () => {
  const { heap, solver, define } = world();
  const base = define("Base");
  const [related, unrelated] = [solver.newCells(), solver.newCells()];
  for (let count = 0; count < 7; count++) {
    solver.add(related, heap.allocate(define(`Derived${count}`, base)));
    solver.add(unrelated, heap.allocate(define(`Root${count}`)));
  }
  expect(solver.objects(related)).toEqual([heap.standIn(base)]);
  expect(solver.objects(unrelated)).toEqual([WIDENED]);
});

test("too many containers are first merged by the code that made them", () => {
  const { keys, heap, solver, define, list } = world();
  const [cell, content] = [solver.newCells(), heap.allocate(define("Item"))];
  const lists = Array.from({ length: 8 }, (_, count) => heap.allocate(list, false, count % 2));
  solver.add(heap.field(lists[7], keys.position(0)), content);
  for (const one of lists) solver.add(cell, one);
  const held = lists.slice(0, 2).map((one) => heap.view(one, keys.position(0)));
  while (solver.propagate());
  expect(solver.objects(cell)).toEqual(lists.slice(0, 2));
  expect(held.map((field) => solver.objects(field))).toEqual([[], [content]]);
});
