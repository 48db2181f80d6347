/**
 * The grammar of selectors, apart from node ids.
 *
 *     selector = [ "param:" | "arg:" | "ret:" ] name [ "#" argument ] part* [ "@" file [ ":" line ] ]
 *              | file ":" line [ ":" name part* ]
 *     part     = "[" ( string | index | "*" ) "]" | "->" field
 */
import { DtgError } from "./errors.ts";

export type Part =
  | { readonly kind: "field" | "key"; readonly name: string }
  | { readonly kind: "index"; readonly index: number }
  | { readonly kind: "any" };

export interface Place {
  readonly file: string;
  readonly line?: number;
}

export interface NamedSelector {
  readonly form: "variable" | "param" | "arg" | "ret";
  readonly name: string;
  readonly argument?: string | number;
  readonly parts: readonly Part[];
  readonly place?: Place;
}

export interface LineSelector {
  readonly form: "line";
  readonly name?: string;
  readonly parts: readonly Part[];
  readonly place: Required<Place>;
}

export type Selector = NamedSelector | LineSelector;

const PREFIX = /^(param|arg|ret):/;
const LINE = /^(.+?):(\d+)(?::(.*))?$/s;
/** The result of an operator is named for it, in angle brackets: `<+>`, but also `<<=>` and `<>>>`. */
const SEGMENT = String.raw`(?:<(?:<<?|>>?)=?>|<[^<>]*>|[\p{ID_Continue}$]|-(?!>))+`;
const NAME = new RegExp(String.raw`^${SEGMENT}(?:\.${SEGMENT})*`, "u");
const ARGUMENT = /^#([\p{ID_Continue}$]+)/u;
const FIELD = /^(?:->|\.)([\p{ID_Continue}$]+)/u;
const ELEMENT = /^\[\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d{1,8}|\*)\s*\]/s;

/** `isFile` settles whether `a@b.py:3` is a line of the file `a@b.py`, or the variable `a` on a line of `b.py`. */
export function parseSelector(text: string, isFile: (name: string) => boolean): Selector {
  const reader = new SelectorReader(text);
  const line = LINE.exec(text);
  const isLine = line && (isFile(line[1]) || !(PREFIX.test(text) || /@|\[["']/.test(line[1])));
  return isLine ? reader.lineSelector(line[1], line[2], line[3]) : reader.namedSelector(isFile);
}

class SelectorReader {
  private rest: string;

  constructor(private readonly text: string) {
    this.rest = text;
  }

  lineSelector(file: string, line: string, tail: string | undefined): LineSelector {
    const place = { file, line: this.lineNumber(line) };
    if (tail === undefined) return { form: "line", parts: [], place };
    if (/^\d+$/.test(tail)) this.fail(`a line is followed by a variable, not a column, as in ${file}:${line}:x`);
    this.rest = tail;
    const selector = { form: "line", name: this.name(), parts: this.parts(), place } as const;
    this.end();
    return selector;
  }

  namedSelector(isFile: (name: string) => boolean): NamedSelector {
    const form = (this.take(PREFIX)?.[1] ?? "variable") as NamedSelector["form"];
    if (form === "variable" && isFile(this.text) && this.text.includes("/")) {
      this.fail(`a file needs a line, as in ${this.text}:12`);
    }
    const name = this.name();
    if (form === "variable" && this.rest.startsWith(":")) {
      this.fail(`"${name}:" is none of param:, arg: and ret:, and no line number follows it`);
    }
    const argument = this.argument(form);
    const selector = { form, name, argument, parts: this.parts(), place: this.place() };
    this.end();
    return selector;
  }

  private name(): string {
    return this.take(NAME)?.[0] ?? this.fail(`expected a name ${this.here()}`);
  }

  private argument(form: NamedSelector["form"]): string | number | undefined {
    if (!this.rest.startsWith("#")) return undefined;
    if (form !== "arg") this.fail("only arg: takes a #position or #name");
    const argument = this.take(ARGUMENT)?.[1] ?? this.fail("expected a position from 0 or a name after #");
    return /^\d+$/.test(argument) ? Number(argument) : argument;
  }

  private parts(): Part[] {
    const parts: Part[] = [];
    while (/^(\[|->|\.)/.test(this.rest)) {
      const field = this.take(FIELD);
      if (field) parts.push({ kind: "field", name: field[1] });
      else parts.push(this.element());
    }
    return parts;
  }

  private element(): Part {
    const inside = this.take(ELEMENT)?.[1] ?? this.fail(`expected ["key"], [0], [*] or ->field ${this.here()}`);
    if (inside === "*") return { kind: "any" };
    if (/^\d/.test(inside)) return { kind: "index", index: Number(inside) };
    const asJson = inside.slice(1, -1).replace(/\\.|"/gs, (piece) => ({ "\\'": "'", '"': '\\"' })[piece] ?? piece);
    try {
      return { kind: "key", name: JSON.parse(`"${asJson}"`) };
    } catch {
      return this.fail(`the key ${inside} has an escape that JSON does not know`);
    }
  }

  private place(): Place | undefined {
    const match = this.take(/^@(.*?)(?::(\d+))?$/s);
    if (!match) return undefined;
    if (!match[1]) this.fail("expected a file after @");
    return { file: match[1], line: match[2] === undefined ? undefined : this.lineNumber(match[2]) };
  }

  private lineNumber(digits: string): number {
    return Number(digits) || this.fail("lines count from 1");
  }

  private end(): void {
    if (this.rest) this.fail(`unexpected text ${this.here()}`);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length);
    return match;
  }

  private here(): string {
    return this.rest ? `at '${this.rest}'` : "at the end";
  }

  private fail(problem: string): never {
    throw new DtgError("bad-selector", `bad selector '${this.text}': ${problem}`);
  }
}
