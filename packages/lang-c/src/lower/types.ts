/** C's types, as far as they decide where data lies. Sizes and signs play no part. */
import type { RecordSyntax } from "../syntax/tree.ts";

export type Kind = "scalar" | "void" | "unknown" | "pointer" | "array" | "record" | "function";

export class CType {
  private pointerType?: CType;

  constructor(
    readonly kind: Kind,
    /** As it is shown, under the name of its typedef if it has one. */
    readonly text: string,
    readonly isConst = false,
    /** What it points to, its element, or its result. */
    readonly target?: CType,
    /** Absent for a struct that the sources do not declare. */
    readonly record?: RecordType,
    readonly size?: number,
    readonly parameters?: readonly CType[],
    /** For a scalar, the basic type under any typedefs. */
    readonly basic = text,
  ) {}

  get pointer(): CType {
    const text =
      this.kind === "function" ? this.text.replace("(", "(*)(") : `${this.text}${this.text.endsWith("*") ? "" : " "}*`;
    this.pointerType ??= new CType("pointer", this.text === "" ? "" : text, false, this);
    return this.pointerType;
  }

  get isAggregate(): boolean {
    return this.kind === "record" || this.kind === "array";
  }

  /** What a value of this type becomes when it is read or passed. */
  get decayed(): CType {
    return this.kind === "array" ? (this.target ?? UNKNOWN).pointer : this.kind === "function" ? this.pointer : this;
  }

  named(text: string, isConst: boolean): CType {
    return new CType(
      this.kind,
      text,
      isConst || this.isConst,
      this.target,
      this.record,
      this.size,
      this.parameters,
      this.basic,
    );
  }

  /** An unknown type that turns out to have members. */
  get asRecord(): CType {
    return this.kind === "unknown" || this.kind === "void" ? new CType("record", this.text, this.isConst) : this;
  }
}

export const UNKNOWN = new CType("unknown", "");
export const VOID = new CType("void", "void");
export const INT = new CType("scalar", "int");
export const DOUBLE = new CType("scalar", "double");
export const SIZE = new CType("scalar", "size_t");
export const STRING = new CType("scalar", "const char", true, undefined, undefined, undefined, undefined, "char")
  .pointer;

export function arrayOf(element: CType, size: number | undefined): CType {
  const brackets = `[${size ?? ""}]`;
  const inner = element.kind === "array" ? element.text.indexOf("[") : -1;
  const text =
    inner < 0 ? element.text + brackets : element.text.slice(0, inner) + brackets + element.text.slice(inner);
  return new CType("array", text, element.isConst, element, undefined, size);
}

export interface Field {
  /** Empty for an anonymous struct or union, whose members count as those of the record around it. */
  readonly name: string;
  readonly type: CType;
}

export class RecordType {
  syntax?: RecordSyntax;
  private resolve?: () => readonly Field[];
  private resolved?: readonly Field[];

  constructor(
    /** Its tag, or failing that the first typedef of it. */
    public name: string,
    readonly isUnion: boolean,
  ) {}

  /** Most records of a header are never used, so their members are resolved on demand. */
  define(syntax: RecordSyntax, resolve: () => readonly Field[]): void {
    this.syntax = syntax;
    this.resolve = resolve;
  }

  /** In order. */
  get fields(): readonly Field[] {
    const { resolve } = this;
    this.resolve = undefined;
    if (resolve) this.resolved = resolve();
    return this.resolved ?? [];
  }

  /** Whether it is `other`, or has it as an anonymous member. Only faulty code has a struct within itself. */
  embeds(other: RecordType): boolean {
    return this === other || this.fields.some(({ name, type }) => name === "" && type.record?.embeds(other));
  }

  /** The positions that lead to a member, through any anonymous ones. */
  pathTo(name: string): number[] | undefined {
    for (const [position, field] of this.fields.entries()) {
      const below = field.name === name ? [] : field.name === "" ? field.type.record?.pathTo(name) : undefined;
      if (below) return [position, ...below];
    }
    return undefined;
  }

  member(name: string): CType | undefined {
    for (const field of this.fields) {
      const type = field.name === name ? field.type : field.name === "" ? field.type.record?.member(name) : undefined;
      if (type) return type;
    }
    return undefined;
  }

  /** Its named members, each with the first member of the union that it lies directly in. */
  get members(): (Field & { readonly overlays?: string })[] {
    const first = this.isUnion ? this.fields.find(({ name }) => name !== "")?.name : undefined;
    return this.fields.flatMap(({ name, type }) => {
      if (name === "") return type.record?.members ?? [];
      return [{ name, type, overlays: name === first ? undefined : first }];
    });
  }
}

const BASIC =
  /^(?:(?:unsigned|signed|short|long|char|int|float|double|_Bool|bool|_Complex|_BitInt|__int\d+|_Float\w+)\b ?)+$/;
/** The numbers of the standard headers. Those that are made to hold a pointer are left unknown. */
const STANDARD =
  /^(?:u?int(?:_least|_fast)?(?:\d+|max)_t|u_?(?:char|short|int|long)|(?:s?size|ptrdiff|w?char\d*|wint|off\d*|time|clock|pid|uid|gid|mode|socklen)_t)$/;

/** A type that no declaration in sight defines. */
export function builtInType(name: string): CType {
  if (name === "void") return VOID;
  if (name === "va_list" || name === "__builtin_va_list") return UNKNOWN.pointer.named(name, false);
  return new CType(BASIC.test(name) || STANDARD.test(name) ? "scalar" : "unknown", name);
}

export const isByte = ({ basic }: CType): boolean => /\bchar\b|int8_t$/.test(basic);

/** Whether elements of two types surely lie at the same positions. */
export function laidOutAlike(a: CType, b: CType): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === "record") return a.record === b.record;
  const plain = ({ basic }: CType): string => basic.replace(/\b(?:unsigned|signed|const) |^u(?=int)/g, "");
  return a.kind === "pointer" || (isByte(a) && isByte(b)) || plain(a) === plain(b);
}
