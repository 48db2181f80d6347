/** C's linkage: which definition a file-level name stands for. */
import { addTo, Body, type Linker, Literal, memo, Op, type Routine, type Unit } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { onPlatformOf } from "./platforms.ts";

/** What the files of one program do with a variable. */
export interface Usage {
  /** Some file takes it for a struct or an array, so its value is its storage. */
  isAggregate: boolean;
  isAddressed: boolean;
  isWritten: boolean;
}

export class Symbols {
  readonly units: readonly Unit[];
  private readonly defined = new Map<Unit, ReadonlySet<string>>();
  private readonly exporters = new Map<string, Unit[]>();
  private readonly programs = new Set<Unit>();
  private readonly functions = new Map<Unit, Map<string, Routine[]>>();
  private readonly resolved = new Map<Unit, Map<string, readonly Unit[]>>();
  private readonly usages = new Map<Unit | undefined, Map<string, Usage>>();
  private standIns?: Map<Routine, Routine | undefined>;

  constructor(private readonly linker: Linker) {
    this.units = linker.program.files.map(({ unit }) => unit).filter(({ language }) => language === "c");
    for (const unit of this.units) {
      this.defined.set(unit, new Set(unit.names));
      if (unit.exports?.includes("main")) this.programs.add(unit);
      for (const name of this.isPart(unit) ? [] : (unit.exports ?? [])) addTo(this.exporters, name, unit);
    }
    for (const unit of this.units) this.survey(unit);
  }

  /**
   * The files whose definition a name may be. With no build to say which are linked together, the nearest in the tree
   * that are not for another platform are taken, and a file with a `main` of its own is last in line.
   */
  definers(unit: Unit, name: string): readonly Unit[] {
    return memo(
      memo(this.resolved, unit, () => new Map()),
      name,
      () => {
        if (this.defined.get(unit)?.has(name)) return [unit];
        const all = onPlatformOf(unit.file, this.exporters.get(name) ?? [], ({ file }) => file);
        const libraries = all.filter((other) => !this.programs.has(other));
        const candidates = libraries.length > 0 || this.programs.has(unit) ? libraries : all;
        const nearest = Math.max(...candidates.map(({ file }) => sharedFolders(unit.file, file)));
        const near = candidates.filter(({ file }) => sharedFolders(unit.file, file) === nearest);
        const beside = near.filter(({ file }) => file.split("/").length === nearest + 1);
        return beside.length > 0 ? beside : near;
      },
    );
  }

  /** The function itself, unless the platform of a file that it is linked with has its own of that name. */
  asLinkedWith(unit: Unit, routine: Routine): Routine[] {
    const all = this.exporters.get(routine.name) ?? [];
    const fitting = onPlatformOf(unit.file, all, ({ file }) => file);
    const isReplaced = all.includes(routine.body.unit) && !fitting.includes(routine.body.unit);
    return isReplaced ? fitting.flatMap((other) => this.functionsNamed(other, routine.name)) : [routine];
  }

  /** There are several where the arms of an #if each define one. */
  functionsNamed(unit: Unit, name: string): Routine[] {
    const byName = memo(this.functions, unit, () => {
      const found = new Map<string, Routine[]>();
      for (const routine of this.routinesOf(unit).slice(1)) addTo(found, routine.name, routine);
      return found;
    });
    return (byName.get(name) ?? []).map((routine) => this.copies().get(routine) ?? routine);
  }

  /** `definer` is absent for a variable that the sources do not define. */
  usage(definer: Unit | undefined, name: string): Usage {
    const byName = memo(this.usages, definer, () => new Map<string, Usage>());
    return memo(byName, name, () => ({ isAggregate: false, isAddressed: false, isWritten: false }));
  }

  /**
   * Whether a file is only built into those that include it. One that is included for its helpers alone, with all that it
   * exports switched off, is built by itself as well.
   */
  isPart(unit: Unit): boolean {
    if (!this.linker.isIncluded(unit)) return false;
    const exported = unit.functions.filter(({ name, file }) => file === undefined && unit.exports?.includes(name));
    if (!unit.file.endsWith(".c") || exported.length === 0) return true;
    const lines = new Set(exported.map(({ span }) => span.line));
    return this.units.some(({ functions }) =>
      functions.some(({ file, span }) => file === unit.file && lines.has(span.line)),
    );
  }

  isRedundant(routine: Routine): boolean {
    return this.copies().has(routine);
  }

  routinesOf(unit: Unit): Routine[] {
    return unit.functions.map((_, index) => this.linker.routineOf(unit, index));
  }

  /**
   * A header's function is lowered with each file that uses it, and with the header alone. Copies that come out alike
   * are one function, and that of the header alone counts only if there is no other.
   */
  private copies(): Map<Routine, Routine | undefined> {
    if (this.standIns) return this.standIns;
    const standIns = new Map<Routine, Routine | undefined>();
    const firstAt = new Map<string, Routine>();
    const firstLike = new Map<string, Routine>();
    const placeOf = ({ name, body }: Routine): string => `${body.file}:${body.info.span.line} ${name}`;
    for (const unit of this.units.filter((one) => !this.isPart(one))) {
      for (const routine of this.routinesOf(unit).filter(({ body }) => body.info.file !== undefined)) {
        memo(firstAt, placeOf(routine), () => routine);
        const shape = this.shapeOf(routine);
        const first = shape === undefined ? routine : memo(firstLike, `${placeOf(routine)} ${shape}`, () => routine);
        if (first !== routine) standIns.set(routine, first);
      }
    }
    const expanded = new Set([...firstAt.values()].map(({ body }) => body.file));
    for (const unit of this.units.filter((one) => this.isPart(one))) {
      const [top, ...functions] = this.routinesOf(unit);
      // What is no header, or is a template whose functions get their names from the includer, means nothing alone.
      const isFragment =
        !unit.file.endsWith(".h") || (expanded.has(unit.file) && !functions.some((one) => firstAt.has(placeOf(one))));
      for (const routine of functions) {
        const isOwn = routine.body.info.file === undefined;
        if (isFragment || !isOwn || firstAt.has(placeOf(routine))) standIns.set(routine, firstAt.get(placeOf(routine)));
      }
      if (functions.every((routine) => standIns.has(routine))) standIns.set(top, undefined);
    }
    this.standIns = standIns;
    return standIns;
  }

  /** Absent if it uses something of which each file has its own. */
  private shapeOf({ body }: Routine): string | undefined {
    const { unit } = body;
    const parts: string[] = [];
    for (let value = 0; value < body.size; value++) {
      const text = body.text(value);
      const isName =
        body.op(value) === Op.readName || body.op(value) === Op.writeName || body.op(value) === Op.constant;
      const isShared = (): boolean => unit.functions.some(({ name, file }) => name === text && file !== undefined);
      if (isName && this.defined.get(unit)?.has(text) && !unit.exports?.includes(text) && !isShared()) return undefined;
      parts.push(`${body.op(value)}${text}`);
    }
    return parts.join(" ");
  }

  private survey(unit: Unit): void {
    const note = (name: string, fact: keyof Usage): void => {
      const definers = this.definers(unit, name);
      for (const definer of definers.length > 0 ? definers : [undefined]) this.usage(definer, name)[fact] = true;
    };
    for (let index = 0; index < unit.functions.length; index++) {
      const body = new Body(unit, index);
      for (let value = 0; value < body.size; value++) {
        const op = body.op(value);
        if (op === Op.operation && body.text(value) === Operation.nameAddress) {
          const name = body.constant(body.operand(value, 0));
          if (name?.literal === Literal.string) note(name.text, "isAddressed");
        } else if (op === Op.readName || op === Op.writeName) {
          const kind = body.staticType(value)?.kind;
          if (kind === "record" || kind === "array") note(body.text(value), "isAggregate");
          if (op === Op.writeName) note(body.text(value), "isWritten");
        }
      }
    }
  }
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a.split("/").slice(0, -1), b.split("/").slice(0, -1)];
  let count = 0;
  while (count < first.length && first[count] === second[count]) count++;
  return count;
}
