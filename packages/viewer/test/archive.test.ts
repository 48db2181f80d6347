import { Graph, storeTables } from "@dtg/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { graphOf } from "../../../test/support/graphs.ts";
import { HOSTILE } from "../../../test/support/hostile.ts";
import { type Archive, pack, unpack } from "../src/archive.ts";

test("tables and sources come back unchanged", async () => {
  const tables = storeTables(Graph.tablesOf(await graphOf(HOSTILE)));
  const archive = { tables, sources: new Map([...Object.entries(HOSTILE), ["$", "\ud800"], ["__proto__", ""]]) };
  expect(unpack([...pack(archive)])).toEqual(archive);
});

test("so do any integers, and numbers that JSON lacks", () => {
  fc.assert(
    fc.property(fc.int32Array(), (integers) => {
      const archive = { integers, far: [Infinity, -Infinity] } as unknown as Archive;
      expect(unpack([...pack(archive)])).toEqual(archive);
    }),
  );
});

test("what cannot be packed is refused, not emptied", () => {
  expect(() => [...pack({ rows: new Set([1]) } as unknown as Archive)]).toThrow("rows cannot be put in a page");
});
