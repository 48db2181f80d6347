import fc from "fast-check";
import { expect, test } from "vitest";
import { columns, dropIncomplete, finished } from "../../src/graph/columns.ts";
import { NONE } from "../../src/ir/unit.ts";

const end = fc.integer({ min: NONE, max: 2 });

test("rows that lack a required value are dropped, and the rest keep their order", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(end, end, fc.nat(255)), { size: "medium" }), (rows) => {
      const table = columns(["from", "to"], ["op"]);
      for (const [from, to, op] of rows) {
        table.from.push(from);
        table.to.push(to);
        table.op.push(op);
      }
      dropIncomplete(table, [table.from, table.to]);
      const { count, from, to, op } = finished(table);
      const kept = Array.from({ length: count }, (_, row) => [from[row], to[row], op[row]]);
      expect(kept).toEqual(rows.filter((row) => !row.includes(NONE)));
    }),
  );
});
