/** What each name means at a point of the file, which C's grammar depends on. */
import type { Token } from "../../preprocess/token.ts";
import { KEYWORDS } from "./keywords.ts";

/** `likelyType` and `unknown` are for names that nothing declares, as their header is missing. */
export type Meaning = "type" | "value" | "likelyType" | "unknown";

export interface NameUse {
  readonly name: string;
  readonly meaning: Meaning;
}

const TYPE_SHAPE = /_t$|^(bool|FILE|va_list|__builtin_va_list|_Float\d+x?|_Decimal\d+|__float\d+)$/;
const MACRO_SHAPE = /^[^a-z]{2,}$|_[A-Z][A-Z\d]+$|^__|^_[A-Z].*_$/;

/** `UNUSED`, `Lib_EXPORT`, `__unused`, `_In_`. */
export function looksLikeMacro(name: string): boolean {
  return MACRO_SHAPE.test(name);
}

export class Names {
  private readonly file = new Map<string, Meaning>();
  private readonly local = new Map<string, Meaning | undefined>();
  private readonly hidden: { readonly name: string; readonly meaning: Meaning | undefined }[] = [];
  private readonly declaredByPiece = new Set<string>();
  private depth = 0;
  private usedAsTypes: ReadonlySet<string> | undefined;
  /** What the current piece asked of the file's scope and added to it, so that another file can reuse its tree. */
  asked: NameUse[] = [];
  declared: NameUse[] = [];

  constructor(private readonly tokens: readonly Token[]) {}

  startPiece(): void {
    this.asked = [];
    this.declared = [];
    this.declaredByPiece.clear();
  }

  /** Adds what a piece declared when it was first read. */
  restore(declared: readonly NameUse[]): void {
    for (const { name, meaning } of declared) this.file.set(name, meaning);
  }

  meaning(name: string): Meaning {
    const local = this.local.get(name);
    if (local) return local;
    const meaning = this.meaningInFile(name);
    if (!this.declaredByPiece.has(name)) this.asked.push({ name, meaning });
    return meaning;
  }

  meaningInFile(name: string): Meaning {
    const declared = this.file.get(name);
    if (declared) return declared;
    this.usedAsTypes ??= findTypeUses(this.tokens);
    return this.usedAsTypes.has(name) || TYPE_SHAPE.test(name) ? "likelyType" : "unknown";
  }

  isType(name: string): boolean {
    const meaning = this.meaning(name);
    return meaning === "type" || meaning === "likelyType";
  }

  declare(name: string, meaning: Meaning): void {
    if (this.depth === 0) {
      this.file.set(name, meaning);
      this.declared.push({ name, meaning });
      this.declaredByPiece.add(name);
    } else {
      this.hidden.push({ name, meaning: this.local.get(name) });
      this.local.set(name, meaning);
    }
  }

  /** Opens a scope, and gives the mark that closes it. */
  open(): number {
    this.depth++;
    return this.hidden.length;
  }

  close(mark: number): void {
    this.depth--;
    for (let index = this.hidden.length - 1; index >= mark; index--) {
      this.local.set(this.hidden[index].name, this.hidden[index].meaning);
    }
    this.hidden.length = mark;
  }
}

const BEFORE_TYPE: ReadonlySet<string> = new Set("; { } ( , const static extern typedef volatile register".split(" "));
const AFTER_DECLARED_NAME: ReadonlySet<string> = new Set("; = , ) [".split(" "));

/** The names that stand somewhere where only a type can: `(T *)`, `(T)x`, `T x;`, `T *x =`. */
function findTypeUses(tokens: readonly Token[]): Set<string> {
  const found = new Set<string>();
  for (let index = 0; index + 2 < tokens.length; index++) {
    const token = tokens[index];
    if (token.kind !== "identifier") continue;
    const next = tokens[index + 1];
    if (next.kind !== "identifier" && next.text !== "*" && next.text !== ")") continue;
    const before = index > 0 ? tokens[index - 1].text : ";";
    if (BEFORE_TYPE.has(before) && isTypeUse(tokens, index, before)) found.add(token.text);
  }
  return found;
}

function isTypeUse(tokens: readonly Token[], index: number, before: string): boolean {
  const next = tokens[index + 1];
  if (next.text === ")") {
    const after = tokens[index + 2];
    const outer = tokens[index - 2];
    const isOperand = after.kind === "number" || (after.kind === "identifier" && !KEYWORDS.has(after.text));
    return (
      before === "(" && isOperand && outer?.text !== ")" && (outer?.kind !== "identifier" || outer.text === "return")
    );
  }
  const inList = before === "(" || before === ",";
  // A macro that is a whole statement has a line to itself.
  if (!inList && (next.at.line !== tokens[index].at.line || tokens[index].definedAt)) return false;
  let end = index + 1;
  while (end < tokens.length - 1 && tokens[end].text === "*") end++;
  const hasStars = end > index + 1;
  const { kind, text } = tokens[end];
  if (hasStars && (text === ")" || text === ",")) return true;
  if (kind !== "identifier" || KEYWORDS.has(text) || (hasStars && (inList || before === "{"))) return false;
  return AFTER_DECLARED_NAME.has(tokens[end + 1]?.text ?? "");
}
