/** The table that says what each abstract object is, and where it is made. */
import { Literal, NONE } from "../ir/unit.ts";
import type { ClassObject, DataObject, HeapObject } from "../link/objects.ts";
import { columns, finished } from "./columns.ts";
import type { BuildContext } from "./context.ts";
import { OBJECT_KINDS, type ObjectColumns, type ObjectKind } from "./tables.ts";

interface Description {
  readonly kind: ObjectKind;
  readonly name: string;
  readonly span?: number;
  readonly function?: number;
  readonly type?: ClassObject;
  readonly part?: string;
}

/** Once every value has been described. */
export function objectColumns(context: BuildContext): ObjectColumns {
  const { describer, writer } = context;
  const table = columns(["id", "name", "part", "span", "function", "class"], ["kind"]);
  for (const object of [...describer.objects].sort((a, b) => a.id - b.id)) {
    const { kind, name, part, span = NONE, function: owner = NONE, type } = describe(context, object);
    table.id.push(object.id);
    table.kind.push(OBJECT_KINDS.indexOf(kind));
    table.name.push(writer.texts.id(name));
    table.part.push(writer.texts.id(part ?? ""));
    table.span.push(span);
    table.function.push(owner);
    table.class.push(type ? describer.classRow(type) : NONE);
  }
  return finished(table);
}

function describe(context: BuildContext, object: HeapObject): Description {
  switch (object.kind) {
    case "data":
      return describeData(context, object);
    case "constant": {
      const { literal, text } = object.constant;
      return { kind: "constant", name: literal === Literal.string ? JSON.stringify(text) : text };
    }
    case "function":
      return { kind: "function", name: object.routine.name, function: context.functionIds[object.routine.id] };
    case "bound":
      return { ...describe(context, object.callee), kind: "method" };
    case "class":
      return { kind: "class", name: object.name, type: object };
    case "someClass":
      return { kind: "some-class", name: object.base.name, type: object.base };
    case "super":
      return describe(context, object.receiver);
    case "module":
      return { kind: "module", name: object.name };
    case "model":
      return { kind: "outside", name: object.model.name };
    default:
      return { kind: "outside", name: "name" in object ? object.name : "" };
  }
}

function describeData(context: BuildContext, { type, standIn, origin, within }: DataObject): Description {
  const { keys, allocationSites, routines } = context.linker;
  if (within) {
    const outer = describeData(context, within.object);
    return { ...outer, type: undefined, part: (outer.part ?? "") + keys.text(within.key) };
  }
  if (origin === NONE) return { kind: standIn ? "stand-in" : "unplaced", name: type.name, type };
  const { body, id } = routines[allocationSites.get(2 * origin)];
  const span = context.firstSpan(body.unit) + body.spanRow(allocationSites.get(2 * origin + 1));
  return { kind: "allocated", name: type.name, type, span, function: context.functionIds[id] };
}
