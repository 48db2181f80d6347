/** The shapes of the grammar's nodes. */
import type { Node } from "dtg-sdk/frontend";

export function childrenOf(node: Node | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child): child is Node => child !== null && child.type !== "comment");
}

export function childOfType(node: Node | undefined, type: string): Node | undefined {
  return childrenOf(node).find((child) => child.type === type);
}

/** In this grammar `childForFieldName` may give a field of a child instead. */
export function optional(node: Node, name: string): Node | undefined {
  return (
    node.childrenForFieldName(name).find((child) => child !== null && !/^[()[\].:]$/.test(child.type)) ?? undefined
  );
}

/** A field that only broken code lacks. Another node then stands for it. */
export function field(node: Node, name: string): Node {
  return optional(node, name) ?? node.lastChild ?? node;
}

/** `a.b.c` for `a.b:c`, and only the trailing names if it starts with anything else. */
export function dottedName(node: Node): string {
  if (node.type === "identifier") return node.text;
  const last = optional(node, "name") ?? optional(node, "method") ?? memberOf(node);
  const table = optional(node, "table");
  return node.type === "variable" && last ? [table && dottedName(table), last.text].filter(Boolean).join(".") : "";
}

/** The name in `t.name`. In `t[name]` it is wrapped as a variable. */
export function memberOf(variable: Node): Node | undefined {
  const key = optional(variable, "field");
  return key?.type === "identifier" ? key : undefined;
}

/** The name in `_G.name`. */
export function globalIn(variable: Node): Node | undefined {
  return optional(variable, "table")?.text === "_G" ? memberOf(variable) : undefined;
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v" };

export function stringValue({ text }: Node): string {
  const long = /^\[(=*)\[(?:\r?\n)?([\s\S]*)\]\1\]$/.exec(text);
  if (long) return long[2];
  return text
    .slice(1, -1)
    .replace(/\\(?:(\d{1,3})|x(\w\w)|u\{(\w+)\}|z\s*|([\s\S]))/g, (_, decimal, hex, point, other = "") => {
      if (point) return String.fromCodePoint(Math.min(Number.parseInt(point, 16) || 0, 0x10ffff));
      if (decimal || hex) return String.fromCharCode(decimal ? Number(decimal) : Number.parseInt(hex, 16));
      return ESCAPES[other] ?? other;
    });
}
