/** What names mean, and the types that declarations spell. */
import type { Variable } from "@dtg/core/kit";
import type { EnumSyntax, Expression, RecordSyntax, TypeSyntax } from "../syntax/tree.ts";
import { integerValue } from "./constants.ts";
import { arrayOf, builtInType, CType, type Field, INT, RecordType, UNKNOWN } from "./types.ts";

/** Types are resolved on demand, since a file uses few of the names that its headers declare. */
export type Meaning =
  | { readonly kind: "typedef"; readonly type: () => CType }
  | { readonly kind: "enumerator"; readonly value: number | undefined }
  /** A function, or a variable that outlives calls. `symbol` is its name among those of the file. */
  | { readonly kind: "static"; readonly symbol: string; readonly type: () => CType }
  /** If `inMemory`, the variable's value is a pointer to a place that holds the scalar. */
  | { readonly kind: "local"; readonly variable: Variable; readonly type: CType; readonly inMemory: boolean };

export class Scope {
  readonly names = new Map<string, Meaning>();
  private tags?: Map<string, RecordType>;
  private readonly records: Map<RecordSyntax | EnumSyntax, RecordType | undefined>;

  constructor(
    /** Gives the type of an expression without running it. */
    private readonly typeOf: (expression: Expression, scope: Scope) => CType,
    readonly parent?: Scope,
  ) {
    this.records = parent?.records ?? new Map();
  }

  inner(): Scope {
    return new Scope(this.typeOf, this);
  }

  find(name: string): Meaning | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const meaning = scope.names.get(name);
      if (meaning) return meaning;
    }
    return undefined;
  }

  /** Resolves a type when it is first asked for. One that needs itself is unknown. */
  later(syntax: TypeSyntax): () => CType {
    let type: CType | undefined;
    return () => {
      if (type) return type;
      type = UNKNOWN;
      type = this.resolve(syntax);
      return type;
    };
  }

  /** Enters the tags and enumerators that a type defines. */
  declareWithin(syntax: TypeSyntax, typedef?: string): void {
    if (syntax.kind === "pointer") this.declareWithin(syntax.target);
    else if (syntax.kind === "array") this.declareWithin(syntax.element);
    else if (syntax.kind === "enum" && !this.records.has(syntax)) this.declareEnumerators(syntax);
    else if (syntax.kind === "record" && syntax.members && !this.records.has(syntax)) this.define(syntax, typedef);
  }

  resolve(syntax: TypeSyntax): CType {
    switch (syntax.kind) {
      case "named": {
        const meaning = this.find(syntax.name);
        const type = meaning?.kind === "typedef" ? meaning.type() : builtInType(syntax.name);
        return type.text === syntax.name && !syntax.isConst
          ? type
          : type.named(qualified(syntax.name, syntax), syntax.isConst);
      }
      case "record": {
        this.declareWithin(syntax);
        const record = this.records.get(syntax) ?? this.tagged(syntax);
        const text =
          syntax.tag || !record.name ? `${syntax.isUnion ? "union" : "struct"} ${syntax.tag ?? "{…}"}` : record.name;
        return new CType("record", qualified(text, syntax), syntax.isConst, undefined, record);
      }
      case "enum":
        this.declareWithin(syntax);
        return INT.named(qualified(`enum ${syntax.tag ?? "{…}"}`, syntax), syntax.isConst);
      case "pointer":
        return this.resolve(syntax.target).pointer;
      case "array":
        return arrayOf(this.resolve(syntax.element), syntax.size && integerValue(syntax.size, this));
      case "function": {
        const result = this.resolve(syntax.result);
        const parameters = syntax.parameters.map(({ type }) => this.resolve(type).decayed);
        const list = [...parameters.map(({ text }) => text), ...(syntax.variadic ? ["..."] : [])].join(", ");
        return new CType("function", `${result.text} (${list})`, false, result, undefined, undefined, parameters);
      }
      case "typeof":
        return syntax.of.kind === "type" ? this.resolve(syntax.of.type) : this.typeOf(syntax.of, this);
      case "inferred":
        return UNKNOWN;
    }
  }

  private declareEnumerators(syntax: EnumSyntax): void {
    this.records.set(syntax, undefined);
    let next: number | undefined = 0;
    // Some may lie in arms that are not all taken, which shifts those after them.
    const isSure =
      syntax.first.arm === syntax.last.arm && !syntax.enumerators?.some(({ name }) => this.names.has(name));
    for (const { name, value } of syntax.enumerators ?? []) {
      const own: number | undefined = value ? integerValue(value, this) : next;
      this.names.set(name, { kind: "enumerator", value: isSure ? own : undefined });
      next = own === undefined ? undefined : own + 1;
    }
  }

  private define(syntax: RecordSyntax, typedef = ""): void {
    const { tag, members = [] } = syntax;
    const declared = tag === undefined ? undefined : this.tags?.get(tag);
    const record = declared ?? new RecordType(tag ?? typedef, syntax.isUnion);
    this.records.set(syntax, record);
    if (tag !== undefined) this.setTag(tag, record);
    for (const { type } of members) this.declareWithin(type);
    // Of the definitions in several arms of an #if, the first stands.
    if (record.syntax) return;
    record.define(syntax, () =>
      members
        .map(({ name = "", type }): Field => ({ name, type: this.resolve(type) }))
        .filter(({ name, type }) => name !== "" || !type.record?.embeds(record)),
    );
  }

  private tagged({ tag = "", isUnion }: RecordSyntax): RecordType {
    let outermost: Scope = this;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const record = scope.tags?.get(tag);
      if (record) return record;
      outermost = scope;
    }
    return outermost.setTag(tag, new RecordType(tag, isUnion));
  }

  private setTag(tag: string, record: RecordType): RecordType {
    this.tags ??= new Map();
    this.tags.set(tag, record);
    return record;
  }
}

function qualified(text: string, { isConst }: { isConst: boolean }): string {
  return isConst ? `const ${text}` : text;
}
