/** Finds the functions, classes and files that a report names. */

import { addTo } from "../maps.ts";
import { lastSegment, TOP_LEVEL } from "../naming.ts";
import { type Codebase, isTest, type SourceFile, type Unit } from "./codebase.ts";
import { isCompound } from "./concordance.ts";
import type { Report } from "./report.ts";
import { placeOf, Strongest } from "./signal.ts";

const DOTTED = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*(?:(?:\.|::|\(\)\.)[\p{L}_][\p{L}\p{N}_]*)*/gu;
const PATH = /(?<![\w.-])(?<path>(?:[\w.-]+[/\\])*[\w-]+\.\w{1,4})\b(?:(?:#L|:)(?<line>\d+))?/g;
const CONSTRUCTORS = ["__init__", "__new__", "__post_init__", "__call__"];
/** A plain word of prose may be a function's name by chance. */
const PLAIN_WORD = 0.3;

interface Mention {
  readonly text: string;
  readonly segments: readonly string[];
  /** How surely it is meant as a name. */
  readonly sureness: number;
}

function mentionsIn(text: string, isCode: boolean): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const { 0: name, index } of text.matchAll(DOTTED)) {
    const segments = name.split(/\.|::|\(\)\./);
    const [before, after] = [text[index - 1] ?? "", text[index + name.length] ?? ""];
    const isMarked = segments.length > 1 || isCompound(name) || /[`.@]/.test(before) || after === "(";
    const sureness = isMarked ? 1 : isCode ? PLAIN_WORD / 2 : PLAIN_WORD;
    if (sureness > (mentions.get(name)?.sureness ?? 0)) mentions.set(name, { text: name, segments, sureness });
  }
  return [...mentions.values()];
}

export class Names {
  private readonly functions = new Map<string, Unit[]>();
  private readonly members = new Map<string, Unit[]>();
  private readonly filesByName = new Map<string, SourceFile[]>();
  private readonly filesByModule = new Map<string, SourceFile>();

  constructor(private readonly codebase: Codebase) {
    for (const unit of codebase.units.filter((one) => one.name !== TOP_LEVEL && !isTest(one))) {
      for (const name of new Set([unit.ownName, ...unit.boundNames.map(lastSegment)]))
        addTo(this.functions, name, unit);
      const bound = unit.boundNames.filter((name) => name.split(".").length > 2).map((name) => name.split(".").at(-2));
      for (const owner of new Set([unit.owner && lastSegment(unit.owner.name), ...bound]))
        if (owner) addTo(this.members, owner, unit);
    }
    for (const file of codebase.files) {
      addTo(this.filesByName, file.path.slice(file.path.lastIndexOf("/") + 1), file);
      if (file.module.includes(".")) this.filesByModule.set(file.module, file);
    }
  }

  signals(report: Report) {
    const [title, prose] = [report.title, report.prose].map((text) => mentionsIn(text, false));
    const code = mentionsIn(report.code, true);
    const { file, line } = this.places(report.text, [...title, ...prose, ...code]);
    return {
      namedInTitle: this.named(title),
      namedInProse: this.named(prose),
      namedInCode: this.named(code),
      classInTitle: this.inClass(title),
      classInBody: this.inClass([...prose, ...code]),
      fileNamed: file,
      lineNamed: line,
    };
  }

  private named(mentions: readonly Mention[]): Strongest {
    const signal = new Strongest(this.codebase.units);
    for (const { text, segments, sureness } of mentions)
      segments.forEach((name, at) => {
        const made = this.members.get(name)?.filter(({ ownName }) => CONSTRUCTORS.includes(ownName)) ?? [];
        const all = [...(this.functions.get(name) ?? []), ...made];
        const qualified = all.filter((unit) => at > 0 && isHeldBy(unit, segments[at - 1]));
        const units = qualified.length > 0 ? qualified : all;
        const value = (sureness * (at === segments.length - 1 ? 1 : PLAIN_WORD)) / Math.sqrt(units.length);
        for (const unit of units)
          signal.offer(unit, value, () => [
            { kind: "name", at: placeOf(unit), text: `the report's '${text}' names ${unit.name}` },
          ]);
      });
    return signal;
  }

  private inClass(mentions: readonly Mention[]): Strongest {
    const signal = new Strongest(this.codebase.units, true);
    for (const { segments, sureness } of mentions)
      for (const name of segments) {
        const units = this.members.get(name) ?? [];
        // The more members a class has, the less its name says of each.
        for (const unit of units)
          signal.offer(unit, sureness / units.length ** 0.25, () => [
            { kind: "name", at: placeOf(unit), text: `the report names ${name}, the class of ${unit.name}` },
          ]);
      }
    return signal;
  }

  private places(text: string, mentions: readonly Mention[]): Record<"file" | "line", Strongest> {
    const signals = { file: new Strongest(this.codebase.units, true), line: new Strongest(this.codebase.units) };
    const files = new Map<SourceFile, number>();
    for (const { groups } of text.matchAll(PATH)) {
      const fitting = this.filesLike(groups?.path ?? "");
      for (const file of fitting) {
        files.set(file, Math.max(files.get(file) ?? 0, 1 / fitting.length));
        const line = Number(groups?.line);
        const unit = file.owners[line - 1];
        if (unit)
          signals.line.offer(unit, 1 / fitting.length, () => [
            { kind: "name", at: placeOf(unit, line), text: `the report names this line of ${unit.name}` },
          ]);
      }
    }
    for (const { segments } of mentions) {
      const prefixes = segments.map((_, at) => segments.slice(0, segments.length - at).join("."));
      const file = prefixes.map((name) => this.filesByModule.get(name)).find(Boolean);
      if (file) files.set(file, 1);
    }
    // A report that names many files, as a traceback does, says little of each.
    const named = [...files].filter(([{ standing }]) => standing !== "test");
    for (const [file, sureness] of named)
      for (const unit of new Set(file.owners.filter(Boolean)))
        signals.file.offer(unit, sureness / Math.sqrt(named.length), () => [
          { kind: "name", at: placeOf(unit), text: `the report names ${file.path}, the file of ${unit.name}` },
        ]);
    return signals;
  }

  /** Those that share the longest ending with a path. A name alone is too little where both have other folders. */
  private filesLike(path: string): SourceFile[] {
    const wanted = path.split(/[/\\]/).reverse();
    const shared = (this.filesByName.get(wanted[0]) ?? []).map((file) => {
      const own = file.path.split("/").reverse();
      const differs = own.findIndex((part, at) => part !== wanted[at]);
      const length = differs < 0 ? own.length : differs;
      return { file, length: length > 1 || differs < 0 || wanted.length === 1 ? length : 0 };
    });
    const longest = Math.max(1, ...shared.map(({ length }) => length));
    return shared.filter(({ length }) => length === longest).map(({ file }) => file);
  }
}

function isHeldBy(unit: Unit, holder: string): boolean {
  const holders = [unit.record.name, ...unit.boundNames].flatMap((name) => name.split(".").slice(-3, -1));
  return holders.some((name) => name.toLowerCase() === holder.toLowerCase());
}
