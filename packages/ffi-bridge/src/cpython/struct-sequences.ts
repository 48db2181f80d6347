/** Struct sequences, which are C's named tuples. */
import {
  addLength,
  type ClassObject,
  type HeapObject,
  makeClass,
  memo,
  Phase,
  type Ref,
  type Site,
  shortName,
} from "@dtg/core/kit";
import { declareNamedTuple } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { define } from "./values.ts";

export function defineStructSequences(api: CPython): void {
  const { py, linker } = api;
  const { heap, keys, solver } = linker;
  const classes = new Map<HeapObject, ClassObject>();
  /** Where a static `PyTypeObject` keeps the class that it was made into. */
  const made = keys.internal("struct sequence");

  const classOf = (site: Site, description: HeapObject): ClassObject => {
    const name = api.text(description, "name") ?? "structseq";
    // A field with no name keeps its position. The last row only ends the table.
    const rows = api.rows(api.member(description, "fields")).slice(0, -1);
    const fields = rows.map((row, index) => ({ name: api.text(row, "name") ?? `_${index}`, declared: true }));
    const info = { name: shortName(name), span: site.location, fields };
    const type = makeClass({
      id: heap.newId(),
      name,
      definition: { unit: site.unit, info },
      bases: [py.types.tuple],
      members: new Set(),
    });
    declareNamedTuple(
      py,
      type,
      fields.map((field) => ({ name: field.name })),
    );
    for (const { name: module } of api.extensions.containing(site.unit)) {
      for (const row of rows) {
        const field = api.text(row, "name");
        const location = api.locationOf(row);
        if (field) api.bind({ module, owner: info.name, name: field, kind: "member", symbol: field, location });
      }
    }
    return type;
  };
  const describe = (site: Site, description: Ref, use: (type: ClassObject) => void): void =>
    site.watch(description, (object) =>
      linker.later(Phase.settled, () => use(memo(classes, object, () => classOf(site, object)))),
    );

  define(api, "PyStructSequence_NewType", 1, (site, [description], result) =>
    describe(site, description, (type) => site.add(result, type)),
  );
  define(api, "PyStructSequence_InitType{,2}", 2, (site, [storage, description]) =>
    describe(site, description, (type) =>
      site.watch(storage, (object) => {
        if (object.kind !== "data") return;
        api.classes.set(object, type);
        solver.add(heap.field(object, made), type);
      }),
    ),
  );
  define(api, "PyStructSequence_New", 1, (site, [type], result) => {
    const allocate = (object: HeapObject): void => {
      const own = object.kind === "class" ? object : py.types.tuple;
      addLength(site, site.allocate(result, own), own.definition?.info.fields.length ?? "unknown");
    };
    site.watch(type, (object) => {
      if (object.kind === "data") solver.watch(heap.field(object, made), allocate);
      else if (object.kind !== "constant") allocate(object);
      return object.kind !== "constant";
    });
  });
}
