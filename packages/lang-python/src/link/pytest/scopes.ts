/** Which fixtures a test can see: those of its class, its module, each `conftest.py` above it, and the plug-ins. */
import { addTo, type ClassObject, type ModuleObject, memo, shortName, type Unit } from "@dtg/core/kit";
import { providersOf } from "../imports.ts";
import { type Python, stringOf } from "../python.ts";
import { type Declarations, type Fixture, heldBy, itemsOf } from "./declarations.ts";

/** Where tests are collected: a module, or a class in it. */
export interface Scope {
  readonly module: ModuleObject;
  readonly type?: ClassObject;
  /** By name, the nearest first. Each overrides the next. */
  readonly fixtures: ReadonlyMap<string, readonly Fixture[]>;
  /** The names that every test here uses, the furthest first. */
  readonly automatic: readonly string[];
}

type Named = readonly [name: string, fixture: Fixture];

export class Scopes {
  private readonly scopes = new Map<Unit | ClassObject, Scope>();
  private readonly byModule = new Map<Unit, readonly Named[]>();
  private readonly conftests: readonly Unit[];

  constructor(
    private readonly py: Python,
    private readonly declarations: Declarations,
  ) {
    this.conftests = py.linker.program.files
      .flatMap(({ unit, library }) => (library === undefined && /(^|\/)conftest\.py$/.test(unit.file) ? unit : []))
      .sort((a, b) => b.file.length - a.file.length);
  }

  of(unit: Unit, type?: ClassObject): Scope {
    return memo(this.scopes, type ?? unit, () => {
      const above = this.conftests.filter(({ file }) => unit.file.startsWith(file.replace(/conftest\.py$/, "")));
      // A set takes in what is added while it is walked, and so finds the plug-ins of plug-ins.
      const units = new Set([unit, ...above]);
      for (const one of units) for (const plugIn of this.plugInsOf(one)) units.add(plugIn);
      const named = [
        ...this.classesAround(type).flatMap((one) => this.inClass(one)),
        ...[...units].flatMap((one) => this.inModule(one)),
      ];
      const fixtures = new Map<string, Fixture[]>();
      for (const [name, fixture] of named) if (!fixtures.get(name)?.includes(fixture)) addTo(fixtures, name, fixture);
      const automatic = named.flatMap(([name, { autouse }]) => (autouse ? name : [])).reverse();
      return { module: this.py.moduleOf(unit), type, fixtures, automatic };
    });
  }

  /** The class, and those in whose bodies it is defined. */
  private classesAround(type: ClassObject | undefined): ClassObject[] {
    if (!type?.definition?.info.name.includes(".")) return type ? [type] : [];
    const outer = type.name.slice(0, type.name.lastIndexOf("."));
    return [type, ...this.classesAround(this.py.linker.classes.find(({ name }) => name === outer))];
  }

  private inClass(type: ClassObject): Named[] {
    return type.order.flatMap((base, depth) => {
      if (!base.definition) return [];
      const { unit, info } = base.definition;
      return this.py.methodsOf(unit, unit.classes.indexOf(info)).flatMap((method): Named[] => {
        const fixture = this.declarations.fixtures.get(method);
        const own = shortName(method.name);
        const isHidden = type.order.slice(0, depth).some(({ members }) => members.has(own));
        return fixture && !isHidden ? [[fixture.name ?? own, fixture]] : [];
      });
    });
  }

  private inModule(unit: Unit): readonly Named[] {
    const { py } = this;
    const { fixtures } = this.declarations;
    return memo(this.byModule, unit, () => {
      const module = py.moduleOf(unit);
      const visible = new Set([unit]);
      for (const one of visible) for (const source of py.starImports(one)) if (source.unit) visible.add(source.unit);
      const names = new Set([...visible].flatMap((one) => one.names));
      return [...names].flatMap((name) =>
        providersOf(py, module, name).flatMap((provider) => {
          const held = heldBy(py, provider, name).flatMap((one) => (one.kind === "function" ? one.routine : []));
          // Under another decorator, the name holds a wrapper or nothing yet.
          const index = provider.unit?.functions.findLastIndex((info) => info.name === name) ?? -1;
          if (provider.unit && index > 0) held.unshift(py.linker.routineOf(provider.unit, index));
          const fixture = held.map((routine) => fixtures.get(routine)).find(Boolean);
          return fixture ? [[fixture.name ?? name, fixture] as const] : [];
        }),
      );
    });
  }

  private plugInsOf(unit: Unit): Unit[] {
    const { py } = this;
    return itemsOf(py, heldBy(py, py.moduleOf(unit), "pytest_plugins"))
      .flatMap((item) => stringOf(item)?.split(",") ?? [])
      .flatMap((name) => py.imported(name, py.modules.resolve(unit.file, name, 0))?.unit ?? []);
  }
}
