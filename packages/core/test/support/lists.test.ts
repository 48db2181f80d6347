import fc from "fast-check";
import { expect, test } from "vitest";
import { Groups } from "../../src/support/groups.ts";
import { ListTable, listAt, listCount } from "../../src/support/lists.ts";

const smallNumbers = fc.array(fc.integer({ min: -1, max: 3 }), { maxLength: 6 });

test("equal lists share an id, and ids are dense in order of arrival", () => {
  fc.assert(
    fc.property(fc.array(smallNumbers, { size: "large" }), (lists) => {
      const table = new ListTable();
      const ids = lists.map((list) => table.id(list));
      const distinct = [...new Set(["", ...lists.map(String)])];
      expect(ids).toEqual(lists.map((list) => distinct.indexOf(String(list))));
      expect(ids.map((id) => listAt(table.view(), id))).toEqual(lists);
      expect(listCount(table.view())).toBe(distinct.length);
    }),
  );
});

test("groups keep their members in order, and leave out those with a negative key", () => {
  const groups = Groups.by(Int32Array.of(2, -1, 0, 2, 3, 0), 4);
  expect([0, 1, 2, 3].map((group) => [...groups.of(group)])).toEqual([[2, 5], [], [0, 3], [4]]);
});
