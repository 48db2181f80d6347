/** A JSON file that a person wrote, and that knows where each of its values stands. */
import { readFileSync } from "node:fs";
import { DtgError } from "@dtg/core";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { errorCode } from "../diagnostics.ts";
import { locate } from "../option-tests.ts";

/** Far more than any library's models. */
const MAX_MIB = 8;

/** The keys and indexes that lead to a value. */
export type Key = readonly (string | number)[];

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'unexpected text; keys and strings go in straight double quotes (")',
  InvalidEscapeCharacter: "a bad escape; write a backslash as \\\\, or use / in paths",
  UnexpectedEndOfString: "a string is not closed",
  UnexpectedEndOfComment: "a comment is not closed",
  InvalidCharacter: "a control character in a string",
  EndOfFileExpected: "text after the end",
};

/** Windows PowerShell writes UTF-16. The decoder drops a byte order mark. */
function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

function readText(location: string, name: string): string {
  const { stats } = locate(location, "file");
  // Opening a named pipe would wait for ever.
  if (!stats.isFile()) throw new DtgError("input", `${name} is not a regular file`);
  if (stats.size > MAX_MIB * 2 ** 20) throw new DtgError("input", `${name} is over the limit of ${MAX_MIB} MiB`);
  try {
    return decode(readFileSync(location));
  } catch (error) {
    const cause = error instanceof TypeError ? "is not UTF-8 text" : `cannot be read (${errorCode(error)})`;
    throw new DtgError("input", `${name} ${cause}`, { cause: error });
  }
}

export function keyText(key: Key): string {
  return key.map((part, at) => (typeof part === "number" ? `[${part}]` : at === 0 ? part : `.${part}`)).join("");
}

export class JsonFile {
  readonly text: string;
  readonly value: unknown;
  private readonly tree?: Node;

  /** `name` is how messages call it. Comments and trailing commas are allowed. */
  constructor(
    readonly location: string,
    readonly name: string,
  ) {
    this.text = readText(location, name);
    try {
      const errors: ParseError[] = [];
      this.tree = parseTree(this.text, errors, { allowTrailingComma: true });
      if (errors.length > 0 || !this.tree) throw this.syntaxError(errors[0]);
      this.refuseTwins(this.tree);
      this.value = getNodeValue(this.tree);
    } catch (error) {
      throw error instanceof RangeError ? new DtgError("input", `${name} is nested too deeply`) : error;
    }
  }

  /** Lines count from 1 and columns from 0, as in the graph. A member of an object starts at its key. */
  positionOf(key: Key): { readonly line: number; readonly column: number } {
    const node = this.tree && findNodeAtLocation(this.tree, [...key]);
    return this.positionAt((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
  }

  error(key: Key, problem: string): DtgError {
    return this.errorAt(this.positionOf(key), key.length > 0 ? `${keyText(key)}: ${problem}` : problem);
  }

  /** Says which value it was for, if `work` refuses it. */
  checking<T>(key: Key, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw error instanceof DtgError ? this.error(key, error.message) : error;
    }
  }

  private positionAt(offset: number): ReturnType<JsonFile["positionOf"]> {
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/);
    return { line: lines.length, column: lines[lines.length - 1].length };
  }

  private errorAt({ line, column }: ReturnType<JsonFile["positionOf"]>, problem: string): DtgError {
    return new DtgError("input", `${this.name}:${line}:${column + 1}: ${problem}`);
  }

  private syntaxError({ error, offset }: ParseError): DtgError {
    if (this.text.trim() === "") return new DtgError("input", `${this.name} is empty; it must hold at least {}`);
    const code = printParseErrorCode(error);
    const fault = SYNTAX_FAULTS[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase();
    return this.errorAt(this.positionAt(offset), `not valid JSON: ${fault}`);
  }

  /** JSON would keep the last of two like keys, and say nothing. */
  private refuseTwins({ children = [] }: Node): void {
    const seen = new Set<unknown>();
    for (const child of children) {
      const key = child.type === "property" ? child.children?.[0].value : child;
      if (seen.has(key)) throw this.errorAt(this.positionAt(child.offset), `the key "${key}" is given twice`);
      seen.add(key);
      this.refuseTwins(child);
    }
  }
}
