import { components, DtgError, nearest } from "@dtg/core";
import { CLASS, capability, type Item } from "../../ask/capability.ts";
import { classesOf } from "../../program/classes.ts";
import { counted, placeOf } from "../../program/places.ts";
import { resolveClass } from "../../program/resolve.ts";
import { type Method, methodsOf } from "./usage.ts";

/** A longer list of names goes on in a further item, so that pages can hold it all. */
const NAMES_PER_ITEM = 30;
/** Only this many of the most used names are tried as the one that holds a class together. */
const MOST_HUBS_TRIED = 24;

/** A part with less than this share of the methods is not worth a split. */
const LEAST_SHARE = 0.15;

interface Group {
  readonly methods: readonly Method[];
  readonly fields: readonly string[];
}

export const classCohesion = capability({
  name: "class-cohesion",
  group: "types",
  means:
    "The groups of a class's fields and methods that share no data and do not call each other (LCOM4), and how to split it.",
  useWhen: "A class or struct has grown too large, and you look for its seams.",
  proves: "Constructors and the like aside, no method of one group names a field or method of another on its receiver.",
  doesNotProve:
    "That a split is safe: subclasses, outside code, getattr and helpers given the object may tie groups together.",
  parameters: {
    class: CLASS,
    ignore: { type: "texts", about: "fields or methods to leave out, such as a logger that all use" },
  },
  run(program, args) {
    const classes = program.index(classesOf);
    const row = resolveClass(program, args.class);
    const { name, location } = program.tables.classes[row];
    const all = methodsOf(program, row);
    const ignored = new Set(args.ignore);
    checkNames(name, all, ignored);
    const wholesale = wholesaleAmong(all);
    const methods = all.filter((method) => !wholesale.has(method.name));
    const found = groupsOf(methods, ignored);
    const groups = found.filter(({ fields }) => fields.length > 0);
    const stateless = found.filter(({ fields }) => fields.length === 0).flatMap((group) => group.methods);
    const used = new Set([...ignored, ...groups.flatMap(({ fields }) => fields)]);
    const idle = [...new Set(all.flatMap(({ fields }) => [...fields]))].filter((field) => !used.has(field));
    const aside = (text: string, detail: string, names: readonly string[]): Item[] =>
      chunks(names).map((some) => ({ at: placeOf(location), text, [detail]: some }));
    return {
      summary: `${name} ${advice(groups, ignored)}`,
      scope:
        classes.kindOf(row) === "class"
          ? "what its own methods name on their receiver; not inherited methods or other code"
          : "the functions that name the struct's members, and the calls among them",
      items: [
        ...groups.flatMap(groupItems),
        ...aside(
          "use no field, so fit in any part",
          "methods",
          stateless.map((method) => method.name),
        ),
        ...aside("used only by the methods left out", "fields", idle),
        ...aside("left out, as they handle the whole object", "methods", [...wholesale]),
      ],
      gaps: classes.outsideGaps(row),
    };
  },
});

function checkNames(owner: string, methods: readonly Method[], names: ReadonlySet<string>): void {
  const known = new Set(methods.flatMap(({ name, fields }) => [name, ...fields]));
  for (const name of names) {
    if (known.has(name)) continue;
    const near = nearest(name, [...known]).slice(0, 6);
    const hint = near.length > 0 ? `near matches: ${near.join(", ")}` : "ask without 'ignore' to see the names";
    throw new DtgError("no-match", `${owner} uses no field or method '${name}'; ${hint}`);
  }
}

/** With the private helpers that only they call. */
function wholesaleAmong(methods: readonly Method[]): Set<string> {
  const names = new Set(methods.filter(({ isWholesale }) => isWholesale).map(({ name }) => name));
  for (const caller of names) {
    for (const callee of methods.find(({ name }) => name === caller)?.calls ?? []) {
      const isTheirs = methods.every(({ name, calls }) => names.has(name) || name === callee || !calls.has(callee));
      if (isTheirs && callee.startsWith("_")) names.add(callee);
    }
  }
  return names;
}

/** The largest first. A helper that reaches no field joins nothing, since each part could have it. */
function groupsOf(all: readonly Method[], ignored: ReadonlySet<string>): Group[] {
  const methods = all.filter(({ name }) => !ignored.has(name));
  const fields = [...new Set(methods.flatMap((method) => [...method.fields]))].filter((name) => !ignored.has(name));
  const fieldNodes = new Map(fields.map((name, at) => [name, methods.length + at]));
  const stateful = new Set(
    methods.filter((one) => [...one.fields].some((name) => fieldNodes.has(name))).map(({ name }) => name),
  );
  for (const callee of stateful) for (const { name, calls } of methods) if (calls.has(callee)) stateful.add(name);
  const methodNodes = new Map(methods.flatMap(({ name }, at) => (stateful.has(name) ? [[name, at] as const] : [])));
  const neighbours = [...methods, ...fields].map((): number[] => []);
  methods.forEach((method, at) => {
    const others = [
      ...[...method.fields].map((name) => fieldNodes.get(name)),
      ...[...method.calls].map((name) => methodNodes.get(name)),
    ];
    for (const other of others) {
      if (other === undefined) continue;
      neighbours[at].push(other);
      neighbours[other].push(at);
    }
  });
  return components(neighbours)
    .map((nodes) => nodes.sort((a, b) => a - b))
    .sort((a, b) => b.length - a.length || a[0] - b[0])
    .map((nodes) => ({
      methods: nodes.flatMap((node) => methods[node] ?? []),
      fields: nodes.flatMap((node) => fields[node - methods.length] ?? []),
    }));
}

function advice(groups: readonly Group[], ignored: ReadonlySet<string>): string {
  if (groups.length === 0) return "has no methods that use its fields, so there is nothing to split";
  const hub = hubOf(groups[0], ignored);
  const loosened = hub
    ? `; only ${hub} holds ${groups.length > 1 ? "group 1" : "it"} together (ignore=${hub} shows the parts)`
    : "";
  if (groups.length === 1)
    return `is one group of ${counted(groups[0].methods.length, "method")}${loosened || ", with no seam to split along"}`;
  const others =
    groups.length === 2 ? "group 2 to a type of its own" : `groups 2 to ${groups.length} to types of their own`;
  return `falls into ${groups.length} groups that share no data: keep group 1, and move ${others}${loosened}`;
}

/** The one field or method without which a group falls into the most even parts. */
function hubOf({ methods }: Group, ignored: ReadonlySet<string>): string | undefined {
  const ties = new Map<string, number>();
  for (const { name, fields, calls } of methods)
    for (const other of [...fields, ...calls]) for (const end of [name, other]) ties.set(end, (ties.get(end) ?? 0) + 1);
  const tried = [...ties].sort((a, b) => b[1] - a[1]).slice(0, MOST_HUBS_TRIED);
  const splits = tried.map(([name]) => {
    const [, second] = groupsOf(methods, new Set([...ignored, name])).filter(({ fields }) => fields.length > 0);
    return { name, size: second?.methods.length ?? 0 };
  });
  return splits
    .filter(({ size }) => size >= Math.max(2, methods.length * LEAST_SHARE))
    .sort((a, b) => b.size - a.size)[0]?.name;
}

function groupItems({ methods, fields }: Group, index: number): Item[] {
  const [fieldLists, methodLists] = [chunks(fields), chunks(methods.map(({ name }) => name))];
  const size = `${counted(fields.length, "field")}, ${counted(methods.length, "method")}`;
  return Array.from({ length: Math.max(fieldLists.length, methodLists.length) }, (_, part) => ({
    at: placeOf((methods[part * NAMES_PER_ITEM] ?? methods[0]).location),
    text: `group ${index + 1}${part === 0 ? `: ${size}` : ", continued"}`,
    ...(fieldLists[part] && { fields: fieldLists[part] }),
    ...(methodLists[part] && { methods: methodLists[part] }),
  }));
}

const chunks = (names: readonly string[]): string[][] =>
  Array.from({ length: Math.ceil(names.length / NAMES_PER_ITEM) }, (_, at) =>
    names.slice(at * NAMES_PER_ITEM, (at + 1) * NAMES_PER_ITEM),
  );
