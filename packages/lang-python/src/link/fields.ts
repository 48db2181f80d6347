/** Which fields a class declares, and how a generated constructor takes them. */
import { type ClassObject, type FieldInfo, Literal, Op, ownerOf, type Site, shortName, type Unit } from "@dtg/core/kit";

/** What a call such as `field(…)` or `attr.ib(…)` in a class body says of its field. */
export interface Specifier {
  /** The constructor has no parameter for it. */
  readonly withoutParameter?: boolean;
  readonly keywordOnly?: boolean;
  /** The name of its parameter, if that is not its own. */
  readonly alias?: string;
}

export interface Field extends Specifier {
  readonly name: string;
  /** The class that holds its default, if it has one. */
  readonly defaultIn?: ClassObject;
}

/**
 * How a decorator finds fields. A `dataclass` takes the annotated names; `specified` those that are given a specifier;
 * `attrs` the former, unless some specifier has no annotation.
 */
export interface RecordStyle {
  readonly fields: "dataclass" | "attrs" | "specified";
  readonly keywordOnly: boolean;
}

const SPECIFIER_NAMES = new Set(["field", "Field", "ib", "attrib", "attr"]);

/** Read from the class statement as written, since the fields must be settled before the body's values have arrived. */
export function specifiersIn(site: Site): ReadonlyMap<string, Specifier> {
  const { body, instruction } = site;
  const specifiers = new Map<string, Specifier>();
  for (let position = 0; position < site.operandCount; position++) {
    const call = body.origin(body.operand(instruction, position));
    if (body.op(call) !== Op.call || !SPECIFIER_NAMES.has(shortName(body.text(call)))) continue;
    const options = new Map<string, string>();
    for (let index = 1; index < body.operandCount(call); index++) {
      const constant = body.constant(body.operand(call, index));
      if (constant && constant.literal !== Literal.null) options.set(body.label(call, index), constant.text);
    }
    specifiers.set(site.label(position).slice(1), {
      withoutParameter: options.get("init") === "false",
      keywordOnly: options.has("kw_only") ? options.get("kw_only") === "true" : undefined,
      alias: options.get("alias"),
    });
  }
  return specifiers;
}

function declaredIn({ definition }: ClassObject): FieldInfo[] {
  return (definition?.info.fields ?? []).filter((field) => field.declared && !isMarked(field, "ClassVar"));
}

export function isMarked({ type = "" }: FieldInfo, marker: string): boolean {
  return shortName(type.split("[")[0]) === marker;
}

/** The names that the bodies of a class and of its bases declare for their instances. */
export function declaredNames(type: ClassObject): string[] {
  return [...new Set(type.order.flatMap(declaredIn).map(({ name }) => name))];
}

export function hasDeclaredFields(type: ClassObject): boolean {
  return type.order.some((base) => declaredIn(base).length > 0);
}

/** The fields that a class itself adds, in order. */
export function ownFields(
  type: ClassObject,
  specifiers: ReadonlyMap<string, Specifier> = new Map(),
  style: RecordStyle = { fields: "dataclass", keywordOnly: false },
): Field[] {
  const declared = declaredIn(type);
  const bySpecifier =
    style.fields === "specified" ||
    (style.fields === "attrs" && declared.some((field) => !field.type && specifiers.has(field.name)));
  let { keywordOnly } = style;
  return declared.flatMap((field) => {
    const { name } = field;
    keywordOnly ||= isMarked(field, "KW_ONLY");
    if (isMarked(field, "KW_ONLY") || !(bySpecifier ? specifiers.has(name) : field.type)) return [];
    const specifier = specifiers.get(name);
    return {
      name,
      defaultIn: ownerOf(type, name),
      withoutParameter: specifier?.withoutParameter,
      keywordOnly: specifier?.keywordOnly ?? keywordOnly,
      alias: specifier?.alias ?? (style.fields === "dataclass" ? undefined : name.replace(/^_+/, "")),
    };
  });
}

/** The fields that the constructor takes, in the order of its parameters. */
export function parameterOrder(fields: readonly Field[]): Field[] {
  const taken = fields.filter(({ withoutParameter }) => !withoutParameter);
  return [...taken.filter(({ keywordOnly }) => !keywordOnly), ...taken.filter(({ keywordOnly }) => keywordOnly)];
}

/** Bases that add no members worth knowing. */
const MARKERS = new Set(["typing.Generic", "typing.Protocol", "abc.ABC"]);

/** Whether a class may have members that neither source nor models tell of. The built-in types are modelled whole. */
export function isIncomplete({ definition, name }: ClassObject): boolean {
  return !definition && !name.startsWith("builtins.") && !MARKERS.has(name);
}

/** The declaration of a field in a class or its bases. */
export function fieldOf(type: ClassObject, name: string): { field: FieldInfo; unit: Unit } | undefined {
  for (const { definition } of type.order) {
    const field = definition?.info.fields.find((other) => other.name === name);
    if (definition && field) return { field, unit: definition.unit };
  }
  return undefined;
}
