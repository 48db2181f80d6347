/** The text of string literals. */

import { oneLine, type SyntaxNode, unparenthesized } from "./node.ts";

export interface StringLiteral {
  /** Decoded text, and the replacement fields between it. */
  readonly parts: readonly (string | SyntaxNode)[];
  readonly isBytes: boolean;
  /** False for a template, and for text with a `\N{…}` escape, which would take Unicode's table of names to decode. */
  readonly isExact: boolean;
}

export function isString(node: SyntaxNode): boolean {
  return node.kind === "string" || node.kind === "concatenated_string";
}

export function readString(node: SyntaxNode): StringLiteral {
  const parts: (string | SyntaxNode)[] = [];
  let isBytes = false;
  let isExact = true;
  for (const { text, start, children } of node.kind === "string" ? [node] : node.children) {
    const [opening, letters, quote] = /^([a-z]*)("""|'''|.)/i.exec(text) ?? ["", "", ""];
    const prefix = letters.toLowerCase();
    isBytes ||= prefix.includes("b");
    isExact &&= !prefix.includes("t");
    const addText = (from: number, to: number): void => {
      let piece = text.slice(from, to);
      if (/[ft]/.test(prefix)) piece = piece.replace(/([{}])\1/g, "$1");
      if (!prefix.includes("r") && piece.includes("\\")) {
        isExact &&= isBytes || !piece.includes("\\N{");
        piece = decodeEscapes(piece, isBytes);
      }
      const previous = parts.at(-1);
      if (typeof previous === "string") parts[parts.length - 1] = previous + piece;
      else if (piece !== "") parts.push(piece);
    };
    let at = opening.length;
    for (const field of children) {
      addText(at, field.start - start);
      // `{x=}` shows its own code before the value.
      const equals = field.children.find((child) => child.kind === "token" && child.text === "=");
      if (equals) addText(field.start - start + 1, equals.end - start);
      parts.push(field);
      at = field.end - start;
    }
    addText(at, text.length - quote.length);
  }
  return { parts, isBytes, isExact };
}

/** The text of a node that is a plain `str` literal. */
export function stringValue(node: SyntaxNode): string | undefined {
  const inner = unparenthesized(node);
  if (!isString(inner)) return undefined;
  const { parts, isBytes } = readString(inner);
  const [text = ""] = parts;
  return !isBytes && parts.length <= 1 && typeof text === "string" ? text : undefined;
}

/** The first line of the docstring that starts a block. */
export function docSummary(block: SyntaxNode): string | undefined {
  const [first] = block.children;
  if (first?.kind !== "expression_statement" || first.hasComma) return undefined;
  return stringValue(first.children[0])?.trim().split("\n", 1)[0].trim() || undefined;
}

/** An annotation on one line, without the quotes of its forward references. */
export function annotationText(node: SyntaxNode): string {
  const inner = unparenthesized(node.kind === "type" ? node.children[0] : node);
  const text = stringValue(inner)?.replace(/\s+/g, " ").trim() ?? oneLine(inner);
  // The strings of `Literal[…]` are values, and keep their quotes.
  return text
    .replace(/\bLiteral\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|"([^"]*)"|'([^']*)'/g, (all, double, single) => {
      const name: string | undefined = double ?? single;
      return name !== undefined && /^[\p{XID_Start}_][\p{XID_Continue}.,|[\] ]*$/u.test(name) ? name : all;
    })
    .replaceAll(",]", "]");
}

const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

function decodeEscapes(text: string, isBytes: boolean): string {
  return text.replace(/\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs, (all, body: string) => {
    if (/^[0-7]/.test(body)) return String.fromCharCode(Number.parseInt(body, 8) & (isBytes ? 0xff : 0xffff));
    if (body.length === 1) return SIMPLE_ESCAPES[body] ?? all;
    const code = Number.parseInt(body.slice(1), 16);
    return (isBytes && body[0] !== "x") || code > 0x10ffff ? all : String.fromCodePoint(code);
  });
}
