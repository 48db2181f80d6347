/** The files of one language as modules, and the names that they share. */
import { Body } from "../../ir/body.ts";
import { type ImportInfo, NameScope, Op, type Unit } from "../../ir/unit.ts";
import type { HeapObject, ModuleObject } from "../../link/objects.ts";
import type { Ref, Site } from "../../link/site.ts";
import { addTo, memo } from "../../support/groups.ts";
import { MODULE_VALUE } from "../vocabulary.ts";
import type { DefaultRules } from "./rules.ts";

export class Modules {
  private readonly provided = new Map<string, ModuleObject>();
  private readonly objects = new Map<Unit | undefined, ModuleObject>();
  private units?: Map<string, Unit[]>;
  private globalsWritten?: ReadonlySet<string>;

  /** @internal */
  constructor(private readonly rules: DefaultRules) {}

  /** What owns the names of a file, or with none those of the whole program. */
  of(unit?: Unit): ModuleObject {
    const { rules } = this;
    return memo(this.objects, unit, () => ({
      kind: "module",
      id: rules.linker.heap.newId(),
      name: unit ? rules.moduleName(unit) : "",
      unit: unit ?? rules.units[0],
    }));
  }

  /** For a bridge: the module that importing a name gives, where no file does. */
  provide(name: string): ModuleObject {
    return memo(this.provided, name, () => ({ kind: "module", id: this.rules.linker.heap.newId(), name }));
  }

  /** For a bridge: makes an object a member of a module. */
  offer(module: ModuleObject, name: string, object: HeapObject): void {
    const { heap, keys, solver } = this.rules.linker;
    solver.add(heap.field(module, keys.member(name)), object);
  }

  /**
   * The files that an import may mean. A relative name is exact. For another no search path is known, so it may be the
   * end of any module's name, or start with the root's own name; the files nearest to the importer count. A file also
   * answers to its path, where its module is named otherwise.
   */
  find(importer: Unit, { module, level }: ImportInfo): Unit[] {
    const folders = importer.file.split("/").slice(0, -1);
    if (level > folders.length + 1) return [];
    if (level > 0) {
      const name = [...folders.slice(0, folders.length + 1 - level), module].filter(Boolean).join(".");
      return this.endingIn(name).filter((unit) => this.namesOf(unit).has(name));
    }
    const found = this.endingIn(module);
    const distance = ({ file }: Unit): number => {
      const steps = file.split("/");
      const shared = folders.findIndex((folder, at) => folder !== steps[at]);
      return steps.length + folders.length - 2 * (shared < 0 ? folders.length : shared);
    };
    const least = Math.min(...found.map(distance));
    return found.filter((unit) => distance(unit) === least);
  }

  import(site: Site, info: ImportInfo, result: Ref): void {
    const { rules } = this;
    const { member } = info;
    const units = rules.findModule(site.unit, info);
    const whole = member === undefined ? result : site.temporary("module");
    // A file that is missing is not the library of the same name.
    const outside = ".".repeat(info.level) + info.module;
    if (units.length === 0) site.add(whole, this.provided.get(info.module) ?? rules.library.lookup(outside));
    for (const unit of units) {
      if (unit.names.includes(MODULE_VALUE))
        site.readShared(this.of(unit), site.linker.keys.member(MODULE_VALUE), whole);
      else site.add(whole, this.of(unit));
    }
    if (member !== undefined) rules.readMember(site.sub("member"), whole, member, result);
  }

  readName(site: Site): void {
    const { text: name, result } = site;
    const isOfFile = site.detail === NameScope.file;
    const isWritten = isOfFile || this.isWritten(name);
    if (isWritten) site.readShared(this.of(isOfFile ? site.unit : undefined), site.linker.keys.member(name), result);
    if (isOfFile) return;
    // A program may replace a modelled name, or only add to it: `unpack = unpack or table.unpack`.
    const outside = this.rules.library.lookup(name);
    if (!isWritten || outside.kind !== "outside") site.add(result, outside);
  }

  writeName(site: Site): void {
    const owner = this.of(site.detail === NameScope.file ? site.unit : undefined);
    site.writeShared(owner, site.linker.keys.member(site.text), site.operand(0));
  }

  private namesOf(unit: Unit): Set<string> {
    return new Set([this.rules.moduleName(unit), dottedPath(unit)]);
  }

  private endingIn(name: string): readonly Unit[] {
    if (!this.units) {
      this.units = new Map();
      for (const unit of this.rules.units) {
        const endings = [...this.namesOf(unit)].flatMap((own) => {
          const steps = [this.rules.linker.program.rootName, ...own.split(".")];
          return steps.map((_, start) => steps.slice(start).join("."));
        });
        for (const ending of new Set(endings)) addTo(this.units, ending, unit);
      }
    }
    return this.units.get(name) ?? [];
  }

  private isWritten(name: string): boolean {
    this.globalsWritten ??= new Set(this.rules.units.flatMap(globalsWrittenIn));
    return this.globalsWritten.has(name);
  }
}

export function dottedPath({ file }: Unit): string {
  return file.replace(/\.[^./]+$/, "").replaceAll("/", ".");
}

function globalsWrittenIn(unit: Unit): string[] {
  return unit.functions.flatMap((_, index) => {
    const body = new Body(unit, index);
    const names: string[] = [];
    for (let value = 0; value < body.size; value++)
      if (body.op(value) === Op.writeName && body.detail(value) === NameScope.program) names.push(body.text(value));
    return names;
  });
}
