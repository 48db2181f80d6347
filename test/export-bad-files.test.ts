import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { checkReferences, DtgError, Graph } from "@dtg/core";
import { loadDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { ColumnPieces, type ColumnRecord } from "../packages/export/src/document/columns.ts";
import { Flaw } from "../packages/export/src/document/flaw.ts";
import { tablesFrom } from "../packages/export/src/document/layout.ts";
import { folderWith } from "./support/folders.ts";
import { answersOf, EXTENSIONS, fixture, loadBytes } from "./support/formats.ts";

const JSON_TEXT = readFileSync(fixture("v1.json"), "utf8");
const LINES = readFileSync(fixture("v1.ndjson"), "utf8");
const BINARY = readFileSync(fixture("v1.pb"));

type Document = Record<string, Record<string, unknown>[]>;

function edited(edit: (document: Document) => unknown): string {
  const document = JSON.parse(JSON_TEXT);
  edit(document);
  return JSON.stringify(document);
}

/** With the count put right, as someone would who meant the edit. */
const recounted = (change: number, edit: (document: Document) => unknown): string =>
  edited((document) => {
    edit(document);
    Object.assign(document, { recordCount: Number(document.recordCount) + change });
  });

const column = (document: Document, name: string) =>
  document.tables.find((table) => table.name === name) as { integers: number[]; strings: string[] };

const replaced = (from: string, to: string) => Buffer.from(BINARY.toString("latin1").replace(from, to), "latin1");

test.each(EXTENSIONS)("%s that is cut short anywhere is called truncated", async (extension) => {
  const whole = readFileSync(fixture(`v1.${extension}`));
  const file = join(folderWith({ cut: whole }), "cut");
  // The last line break of a text is no part of it.
  const end = whole.length - (extension === "pb" ? 0 : 1);
  const isLineEnd = (length: number) => extension !== "pb" && whole[length - 1] === 10 && length % 3 === 0;
  for (let length = end - 1; length > 1; length--) {
    if (length > 400 && length < end - 60 && length % 499 !== 0 && !isLineEnd(length)) continue;
    truncateSync(file, length);
    await expect(loadDTG(file), `${length} bytes`).rejects.toThrow(`cannot load ${file}: it is truncated`);
  }
});

test.each<[string, string | Uint8Array, string]>([
  ["an empty file", "", "it is empty"],
  ["source code", "def f(): ...\n", "it is not a dtg export"],
  ["other JSON", '{"name":"x","files":["dist"]}', "it is not a dtg export"],
  ["other JSON with a version", '{"schemaVersion":2,"layers":[]}', "it is not a dtg export"],
  ["another graph", '{"nodes":[{"id":1}],"edges":[]}', "it is not a dtg export"],
  ["nearly JSON", "{ name: 1 }", "it is not a dtg export"],
  ["a JSON list", "[]", "it is not a dtg export"],
  ["other protobuf", Buffer.from([10, 3, 97, 98, 99, 16, 1]), "it is not a dtg export"],
  ["gzip", gzipSync(JSON_TEXT), "it is compressed with gzip"],
  ["UTF-16", Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le"), "it is in UTF-16"],
  ["newer JSON", JSON_TEXT.replace(":1,", ":3,"), "it has version 3, and this release reads up to version 2"],
  ["newer NDJSON", LINES.replace(":1,", ":3,"), "it has version 3"],
  ["newer protobuf", replaced("\x10\x01", "\x10\x03\xf8\x01\x01"), "it has version 3"],
  ["newer JSON, version last", '{"blocks":[7],"format":"dtg-json","runs":[],"schemaVersion":3}', "it has version 3"],
  ["an unknown section", edited((d) => Object.assign(d, { runs: [] })), 'does not know, "runs"; upgrade dtg'],
  ["JSON without a header", edited((d) => delete d.format), "not the header that loading needs"],
  ["two exports", LINES + LINES, "it has schemaVersion twice"],
  ["text after the end", `${JSON_TEXT}done\n`, "should be {"],
  ["a broken record", JSON_TEXT.replace('"kind":', '"kind"'), "is not valid JSON"],
  ["a missing field", edited((d) => delete d.edges[2].guard), "edges[2] must have required property 'guard'"],
  ["a wrong type", edited((d) => Object.assign(d.nodes[1], { name: 1 })), "nodes[1].name must be string"],
  ["an added field", edited((d) => Object.assign(d.nodes[1], { x: 1 })), 'additional properties: "x"'],
  ["a lost line", LINES.replace(/^\{"edge".*\n/m, ""), "records, but was written with"],
  ["a changed record", edited((d) => Object.assign(d.edges[3], { label: "x" })), "edited: edges[3]"],
  ["a changed protobuf record", replaced("Adds up.", "Adds on."), "does not agree with the file's tables"],
  ["a removed record", recounted(-1, (d) => d.bindings.pop()), "bindings[0] is missing"],
  ["an added record", recounted(1, (d) => d.files.push(d.files[0])), "files[3] is not in the file's tables"],
  ["a removed column", recounted(-1, (d) => d.tables.shift()), "it lacks the column strings"],
  ["an unknown column", recounted(1, (d) => d.tables.push({ ...d.tables[0], name: "x" })), 'unknown column, "x"'],
  ["an unknown kind", edited((d) => column(d, "nodes.kind").strings.fill("x")), 'nodes.kind has the unknown value "x"'],
  ["a wild reference", edited((d) => column(d, "edges.to").integers.fill(999)), "edges.to is out of range"],
  ["a short column", edited((d) => column(d, "edges.to").integers.pop()), "the columns of edges differ in length"],
])("%s is refused", async (_, content, cause) => {
  const loading = loadBytes(content);
  await expect(loading).rejects.toThrow(cause);
  await expect(loading).rejects.toMatchObject({
    code: "input",
    message: expect.stringMatching(/^cannot load .*graph: /),
  });
});

test("a path that is no file is refused", async () => {
  const folder = folderWith({});
  await expect(loadDTG(join(folder, "none"))).rejects.toThrow(`cannot load ${folder}/none: no such file or directory`);
  await expect(loadDTG(folder)).rejects.toMatchObject({ code: "input" });
  await expect(loadDTG("")).rejects.toMatchObject({ code: "usage" });
  await expect(loadDTG(fixture("v1.pb"), { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
});

test("an enumeration is read by its names, in any order", async () => {
  const reversed = edited((document) => {
    const ops = column(document, "edges.op");
    ops.integers = ops.integers.map((op) => ops.strings.length - 1 - op);
    ops.strings.reverse();
  });
  expect(answersOf(await loadBytes(reversed), 4)).toEqual(answersOf(await loadBytes(JSON_TEXT), 4));
});

// The readable records would give most of these away, so they are left out of it.
test("tables with any wrong number are refused, or answer without a crash", () => {
  const tables: ColumnRecord[] = JSON.parse(JSON_TEXT).tables;
  const crashes = new Set<string>();
  let answered = 0;
  for (const victim of tables.filter(({ integers }) => integers.length > 0)) {
    for (const [turn, value] of [-(2 ** 31), -2, -1, 0, 1, 5, 2 ** 31 - 1].entries()) {
      const integers = victim.integers.with((turn * 7 + 3) % victim.integers.length, value);
      const pieces = new ColumnPieces();
      for (const table of tables) pieces.add(table === victim ? { ...table, integers } : table);
      try {
        const read = tablesFrom(pieces.joined(), 1);
        if (checkReferences(read).length > 0) continue;
        answersOf(new Graph(read), 4);
        answered++;
      } catch (error) {
        if (!(error instanceof Flaw || error instanceof DtgError)) crashes.add(`${victim.name} ${value}: ${error}`);
      }
    }
  }
  expect([...crashes]).toEqual([]);
  expect(answered).toBeGreaterThan(100);
});

test.each([
  ["// Written by dtg, DOT format 1\ndigraph dtg {}\n", "a drawing or a page"],
  ["<!doctype html>\n<!-- Written by dtg -->", "a drawing or a page"],
  ["LBUG\0\0\0\0", "a Ladybug database"],
])("%j is named as an export that cannot be loaded", async (content, kind) => {
  await expect(loadBytes(content)).rejects.toThrow(
    `it is ${kind}; only JSON, NDJSON and protobuf exports can be loaded`,
  );
});
