import { makeClass } from "../../link/classes.ts";
import { Phase } from "../../link/linker.ts";
import type { ClassObject, HeapObject } from "../../link/objects.ts";
import type { Site } from "../../link/site.ts";
import type { DefaultRules } from "./rules.ts";

/** Runs `use` once each unlabelled operand, and each that bears one of `labels`, is known or never will be. */
export function whenBasesKnown(site: Site, labels: readonly string[], use: () => void): void {
  const bases = site.operands().filter((_, position) => ["", ...labels].includes(site.label(position)));
  let isDone = false;
  const finish = (): void => {
    if (isDone) return;
    isDone = true;
    use();
  };
  let missing = bases.length;
  for (const base of bases) {
    let hasArrived = false;
    site.watch(base, () => {
      if (!hasArrived && --missing === 0) site.linker.later(Phase.settled, finish);
      hasArrived = true;
    });
  }
  if (bases.length === 0) finish();
  else site.linker.later(Phase.stalled, finish);
}

export function defineClass(rules: DefaultRules, site: Site): void {
  const { linker, unit } = site;
  const operands = site.operands().map((value, position) => ({ label: site.label(position), value }));
  const members = operands.filter(({ label }) => label.startsWith("."));
  const asClass = (object: HeapObject): ClassObject =>
    object.kind === "class" ? object : rules.library.type(object.kind === "outside" ? object.name : "<unknown>");
  whenBasesKnown(site, [], () => {
    const bases = operands.flatMap(({ label, value }) => (label === "" ? linker.solver.objects(value.cell) : []));
    const info = unit.classes[site.detail];
    const type = makeClass({
      id: linker.heap.newId(),
      name: `${rules.moduleName(unit)}.${info.name}`,
      definition: { unit, info },
      bases: [...new Set(bases.map(asClass))],
      members: new Set(members.map(({ label }) => label.slice(1))),
    });
    linker.classes.push(type);
    unit.functions.forEach(({ owner }, index) => {
      if (owner === site.detail) linker.routineOf(unit, index).owners.push(type);
    });
    for (const { label, value } of members) site.writeShared(type, linker.keys.member(label.slice(1)), value);
    site.add(site.result, type);
  });
}
