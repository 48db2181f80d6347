/** The two schemas say the same, and each is enough for another program to read an export. */
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { MIXED } from "./support/exports.ts";
import { bytesOf } from "./support/formats.ts";
import { graphOf } from "./support/graphs.ts";
import { HOSTILE } from "./support/hostile.ts";
import { HOSTILE_TESTS, observedGraph, TESTS } from "./support/observed.ts";

const read = (name: string) => readFileSync(new URL(`../schemas/${name}`, import.meta.url), "utf8");
const [PROTO, SCHEMA] = [read("dtg.proto"), read("dtg.schema.json")];

interface Schema {
  readonly $ref?: string;
  readonly type?: string | string[];
  readonly const?: number;
  readonly enum?: (string | null)[];
  readonly allOf?: Schema[];
  readonly anyOf?: Schema[];
  readonly items?: Schema;
  readonly required?: string[];
  readonly properties?: Record<string, Schema>;
}

/** A line for each field at any depth. A `?` marks a scalar that may have no value; any message may be unset. */
function shapeOfSchema(text: string): string[] {
  const root = JSON.parse(text);
  const walk = (schema: Schema, path: string, mayLack: boolean): string[] => {
    const inner = schema.$ref ? root.definitions[schema.$ref.split("/")[2]] : (schema.allOf ?? schema.anyOf)?.[0];
    if (inner) return walk(inner, path, mayLack);
    if (schema.items) return walk(schema.items, `${path}[]`, false);
    if (schema.properties) {
      return Object.entries(schema.properties).flatMap(([name, field]) =>
        walk(field, `${path}.${name}`, !schema.required?.includes(name)),
      );
    }
    if (path === ".format") return [`${path} string`];
    const choices = schema.enum ?? [schema.type ?? typeof schema.const].flat();
    const known = choices.filter((choice) => choice !== null && choice !== "null");
    return [
      `${path}${mayLack || known.length < choices.length ? "?" : ""} ${known.sort()}`.replace("number", "integer"),
    ];
  };
  return walk(root, "", false).sort();
}

const documentType = (text: string) => protobuf.parse(text).root.resolveAll().lookupType("dtg.Document");

function shapeOfProto(text: string): string[] {
  const scalars: Record<string, string> = { string: "string", bool: "boolean", uint32: "integer", sint32: "integer" };
  const walk = (type: protobuf.Type, path: string): string[] =>
    type.fieldsArray.flatMap(({ name, repeated, resolvedType, type, options }) => {
      const own = `${path}.${name}${repeated ? "[]" : ""}`;
      if (resolvedType instanceof protobuf.Type) return walk(resolvedType, own);
      const [unspecified, ...names] = Object.keys(resolvedType?.values ?? {});
      const choices = names.map((value) => value.slice(unspecified.lastIndexOf("_") + 1).toLowerCase());
      const kind = scalars[type] ?? choices.map((choice) => choice.replaceAll("_", "-")).sort();
      return [`${own}${options?.proto3_optional ? "?" : ""} ${kind}`];
    });
  return walk(documentType(text), "").sort();
}

test("the .proto and the JSON Schema have the same fields, types and enumerations", () => {
  expect(shapeOfProto(PROTO)).toEqual(shapeOfSchema(SCHEMA));
  expect(shapeOfProto(PROTO)).toContain(".edges[].ref.endLine integer");
});

test.each([
  ["string label = 6;", ""],
  ["string label = 6;", "bool label = 6;"],
  ["optional string transfer", "string transfer"],
  ["repeated string guard = 11", "string guard = 11"],
  ["PLANE_FFI", "PLANE_FOREIGN"],
])("they would differ with %j as %j", (from, to) => {
  expect(shapeOfProto(PROTO.replace(from, to))).not.toEqual(shapeOfSchema(SCHEMA));
});

test("the .proto alone reads an export", async () => {
  const graph = await graphOf({ ...MIXED, ...HOSTILE });
  const type = documentType(PROTO);
  const document = type.toObject(type.decode(await bytesOf(graph, "pb")), { enums: String, defaults: true });
  const constant = (prefix: string, name: string) => `${prefix}_${name.toUpperCase().replace("-", "_")}`;
  expect(document).toMatchObject({ format: "dtg-protobuf", schemaVersion: 1, files: graph.files });
  expect(document.nodes).toMatchObject(
    [...graph.nodes()].map(({ id, name, kind, constraints, metadata: { span } }) => {
      return { id, name, kind: constant("NODE_KIND", kind), constraints, metadata: { span } };
    }),
  );
  expect(document.edges).toMatchObject(
    [...graph.edges()].map(({ id, from, to, plane, op, label, ref, guard }) => {
      return { id, from, to, plane: constant("PLANE", plane), op: constant("EDGE_OP", op), label, ref, guard };
    }),
  );
});

test("the JSON Schema describes a document, and each line of NDJSON", async () => {
  const graph = await graphOf({ ...MIXED, ...HOSTILE });
  const ajv = new Ajv({ strict: true, allowUnionTypes: true }).addSchema(JSON.parse(SCHEMA), "dtg");
  expect(ajv.validate("dtg", JSON.parse(String(await bytesOf(graph, "json"))))).toBe(true);
  const isLine = ajv.compile({ $ref: "dtg#/definitions/ndjsonLine" });
  const lines = String(await bytesOf(graph, "ndjson"))
    .trimEnd()
    .split("\n");
  expect(lines.filter((line) => !isLine(JSON.parse(line)))).toEqual([]);
  expect(lines.flatMap((line) => JSON.parse(line).node ?? [])).toEqual([...graph.nodes()]);
  expect(isLine({ node: {} })).toBe(false);
});

test("each schema alone reads an overlay", async () => {
  const graph = await observedGraph([...TESTS, ...HOSTILE_TESTS]);
  const ajv = new Ajv({ strict: true, allowUnionTypes: true }).addSchema(JSON.parse(SCHEMA), "dtg");
  const json = JSON.parse(String(await bytesOf(graph, "json")));
  expect(ajv.validate("dtg", json)).toBe(true);
  const isLine = ajv.compile({ $ref: "dtg#/definitions/ndjsonLine" });
  const lines = String(await bytesOf(graph, "ndjson"))
    .trimEnd()
    .split("\n");
  expect(lines.filter((line) => !isLine(JSON.parse(line)))).toEqual([]);
  const type = documentType(PROTO);
  const document = type.toObject(type.decode(await bytesOf(graph, "pb")), { enums: String, defaults: true });
  expect(document).toMatchObject({ schemaVersion: 2, regions: json.regions });
  expect(document.tests).toMatchObject(
    Array.from(graph.tests(), ({ id, outcome, failure }) => ({
      id,
      outcome: `OUTCOME_${outcome.toUpperCase()}`,
      failure,
    })),
  );
});
