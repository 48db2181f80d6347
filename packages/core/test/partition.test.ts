import fc from "fast-check";
import { expect, test } from "vitest";
import { Partition } from "../src/support/partition.ts";

test("two items are in one class exactly if the same sets hold them", () => {
  const families = fc.array(fc.array(fc.nat(20)), { maxLength: 8 });
  fc.assert(
    fc.property(families, (family) => {
      const partition = new Partition();
      for (const [set, items] of family.entries()) for (const item of items) partition.add(set, item);
      const groups = [...partition.groups()];
      expect(groups.flatMap(({ items }) => items).sort()).toEqual([...new Set(family.flat())].sort());
      expect(new Set(groups.map(({ sets }) => String(sets))).size).toBe(groups.length);
      for (const { sets, items } of groups)
        for (const item of items) expect(sets).toEqual([...family.keys()].filter((set) => family[set].includes(item)));
    }),
  );
});
