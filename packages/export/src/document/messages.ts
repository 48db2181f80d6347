/// <reference lib="es2024.string" />
/**
 * Records as the messages of schemas/dtg.proto, and back. The two differ in enumerations (`"call-result"` is
 * `NODE_KIND_CALL_RESULT`) and in `null`, so going through protobufjs's own objects would copy every record.
 */
import type { Enum, Reader, Type, Writer } from "protobufjs";
import { readSchemaFile } from "./schema-files.ts";

export const WireType = { varint: 0, delimited: 2 } as const;

/** A record leaves these out when they have no value. It has `null` for any other. */
const OMITTED = new Set([
  "Edge.macro",
  "Structure.name",
  "Node.observed",
  "Call.runtime",
  "ObservedValue.shape",
  "ObservedValue.value",
  "Observation.shape",
  "Observation.value",
]);

type Values = Record<string, unknown>;

export interface Field {
  readonly name: string;
  readonly number: number;
  readonly kind: "string" | "uint32" | "sint32" | "bool" | "enum" | "message";
  readonly repeated: boolean;
  /** What a record holds when the field is not on the wire. Of a list, only whether this is `undefined` matters. */
  readonly absent: unknown;
  /** Of a message. */
  readonly fields: Fields;
  /** Of an enumeration. */
  readonly names: ReadonlyMap<number, string>;
  readonly numbers: ReadonlyMap<unknown, number>;
}

export interface Fields {
  readonly all: readonly Field[];
  readonly byNumber: readonly (Field | undefined)[];
}

const DEFAULTS: Values = { string: "", uint32: 0, sint32: 0, bool: false };

/** protobufjs, which only those who need it load, and the fields of a `Document`. */
export async function loadMessages(): Promise<{ Reader: typeof Reader; Writer: typeof Writer; document: Fields }> {
  const [{ default: protobuf }, source] = await Promise.all([import("protobufjs"), readSchemaFile("dtg.proto")]);
  const root = protobuf.parse(source).root.resolveAll();
  return { Reader: protobuf.Reader, Writer: protobuf.Writer, document: fieldsOf(root.lookupType("dtg.Document")) };
}

function fieldsOf(type?: Type): Fields {
  const all = (type?.fieldsArray ?? []).map((field): Field => {
    const { name, id, repeated, resolvedType } = field;
    const message = resolvedType && "fields" in resolvedType ? resolvedType : undefined;
    const names = new Map(resolvedType && "values" in resolvedType ? valuesOf(resolvedType) : []);
    const mayLack = message || field.options?.proto3_optional;
    return {
      name,
      number: id,
      kind: message ? "message" : resolvedType ? "enum" : (field.type as Field["kind"]),
      repeated,
      absent: OMITTED.has(`${type?.name}.${name}`) ? undefined : mayLack || repeated ? null : DEFAULTS[field.type],
      fields: fieldsOf(message),
      names,
      numbers: new Map([...names].map(([number, text]) => [text, number])),
    };
  });
  const byNumber: Field[] = [];
  for (const field of all) byNumber[field.number] = field;
  return { all, byNumber };
}

/** Value 0, `PREFIX_UNSPECIFIED`, stands for nothing but gives the prefix of the others. */
function valuesOf({ values, valuesById }: Enum): [number, string][] {
  const prefix = valuesById[0].length - "UNSPECIFIED".length;
  return Object.entries(values)
    .filter(([, number]) => number !== 0)
    .map(([name, number]) => [number, name.slice(prefix).toLowerCase().replaceAll("_", "-")]);
}

const wireTypeOf = ({ kind }: Field): number =>
  kind === "string" || kind === "message" ? WireType.delimited : WireType.varint;

export function writeFields(writer: Writer, { all }: Fields, record: object): void {
  for (const field of all) {
    const value = (record as Values)[field.name];
    if (value === undefined || value === null) continue;
    if (!field.repeated) {
      if (value !== field.absent) writeField(writer, field, value);
    } else if (wireTypeOf(field) === WireType.delimited) {
      for (const item of value as unknown[]) writeField(writer, field, item);
    } else if ((value as unknown[]).length > 0) {
      writer.uint32((field.number << 3) | WireType.delimited).fork();
      for (const item of value as unknown[]) writeValue(writer, field, item);
      writer.ldelim();
    }
  }
}

export function writeField(writer: Writer, field: Field, value: unknown): void {
  writer.uint32((field.number << 3) | wireTypeOf(field));
  writeValue(writer, field, value);
}

function writeValue(writer: Writer, field: Field, value: unknown): Writer {
  switch (field.kind) {
    case "string":
      // Other readers reject a lone surrogate. The tables keep it.
      return writer.string((value as string).toWellFormed());
    case "uint32":
      return writer.uint32(value as number);
    case "sint32":
      return writer.sint32(value as number);
    case "bool":
      return writer.bool(value as boolean);
    case "enum": {
      const number = field.numbers.get(value);
      if (number === undefined) throw new Error(`dtg.proto has no ${field.name} ${String(value)}`);
      return writer.uint32(number);
    }
    case "message":
      writeFields(writer.fork(), field.fields, value as object);
      return writer.ldelim();
  }
}

/** Reads what follows a field's tag, which for a packed field is many values. Throws if the bytes make no sense. */
export function readField(reader: Reader, field: Field, wireType: number, into: unknown[]): void {
  if (wireType === wireTypeOf(field)) into.push(readValue(reader, field));
  else if (wireType === WireType.delimited && field.repeated) {
    const end = reader.uint32() + reader.pos;
    while (reader.pos < end) into.push(readValue(reader, field));
  } else throw new Error(`${field.name} has the wrong wire type`);
}

function readValue(reader: Reader, field: Field): unknown {
  switch (field.kind) {
    case "string":
      return reader.string();
    case "uint32":
      return reader.uint32();
    case "sint32":
      return reader.sint32();
    case "bool":
      return reader.bool();
    case "enum": {
      const number = reader.uint32();
      return field.names.get(number) ?? number;
    }
    case "message":
      return readMessage(reader, field.fields);
  }
}

function readMessage(reader: Reader, { all, byNumber }: Fields): Values {
  const end = reader.uint32() + reader.pos;
  const record: Values = {};
  for (const { name, repeated, absent } of all) {
    if (absent !== undefined) record[name] = repeated ? [] : absent;
  }
  while (reader.pos < end) {
    const tag = reader.uint32();
    const field = byNumber[tag >>> 3];
    if (!field) throw new Error(`field ${tag >>> 3} is unknown`);
    if (field.repeated) {
      record[field.name] ??= [];
      readField(reader, field, tag & 7, record[field.name] as unknown[]);
    } else if ((tag & 7) === wireTypeOf(field)) record[field.name] = readValue(reader, field);
    else throw new Error(`${field.name} has the wrong wire type`);
  }
  if (reader.pos !== end) throw new Error("a field runs past the end of its message");
  return record;
}
