/**
 * Parses each distinct text once. With no names in them, most statements and expressions have the same text as many others:
 * `0 ( 0 , 0 )`, `x = 0 + 0`. Tree-sitter's time goes by the word, and this spares it most of them.
 */
import type { Parser } from "web-tree-sitter";
import { TreeCopier } from "./copy-tree.ts";
import { MAX_KEPT_PREFIXES, MAX_KEPT_SHAPE_WORDS } from "./limits.ts";
import type { Shape, Words } from "./outline.ts";

interface Unparsed extends Shape {
  readonly text: string;
  readonly frame: Frame;
}

/** What makes a text whole at file scope, where the grammar lets a `return` and a block stand. */
interface Frame {
  readonly before: string;
  readonly after: string;
}

const PIECE: Frame = { before: "", after: "" };
const EXPRESSION: Frame = { before: "return ", after: "; " };
const STATEMENT: Frame = { before: "{ ", after: "} " };

/** The texts seen so far, word by word: following this is cheaper than building each text to look it up. */
class Prefix {
  shape: Shape | undefined = undefined;
  longer: Map<string, Prefix> | undefined = undefined;
}

let root = new Prefix();
let prefixCount = 0;

function forget(): void {
  root = new Prefix();
  prefixCount = 0;
}

function extend(prefix: Prefix, spelling: string): Prefix {
  prefix.longer ??= new Map();
  let next = prefix.longer.get(spelling);
  if (!next) {
    next = new Prefix();
    prefix.longer.set(spelling, next);
    prefixCount++;
  }
  return next;
}

/** Gives these outlines, and those inside them, their shapes. */
export function parseShapes(outlines: readonly Words[], parser: Parser): void {
  if (prefixCount > MAX_KEPT_PREFIXES) forget();
  const unparsed: Unparsed[] = [];
  for (const outline of outlines) findShape(outline, PIECE, unparsed);
  try {
    if (unparsed.length === 0 || parseTogether(unparsed, parser)) return;
    for (const shape of unparsed) parseTogether([shape], parser);
  } catch {
    // Tree-sitter itself failed. What is left without a tree is reported, and must not be remembered as rejected.
    forget();
  }
}

function findShape(outline: Words, frame: Frame, unparsed: Unparsed[]): void {
  const { words } = outline;
  let prefix = words.length <= MAX_KEPT_SHAPE_WORDS ? extend(root, frame.before) : undefined;
  for (const { spelling, inner } of words) {
    if (prefix) prefix = extend(prefix, spelling);
    if (inner) findShape(inner, spelling === ";" ? STATEMENT : EXPRESSION, unparsed);
  }
  outline.shape = prefix?.shape;
  if (outline.shape) return;
  const text = `${frame.before}${words.map(({ spelling }) => spelling).join(" ")} ${frame.after}`;
  const shape: Unparsed = { node: undefined, text, frame };
  outline.shape = shape;
  unparsed.push(shape);
  if (prefix) prefix.shape = shape;
}

function parseTogether(shapes: readonly Unparsed[], parser: Parser): boolean {
  const tree = parser.parse(shapes.map(({ text }) => text).join(""));
  if (!tree) throw new Error("the parser has no language");
  const copier = new TreeCopier(tree);
  try {
    if (tree.rootNode.hasError) return false;
    for (const shape of shapes) {
      const isFramed = shape.frame !== PIECE;
      const node = copier.next(shape.text.split(" "), isFramed ? -1 : 0);
      shape.node = isFramed ? node.children[0] : node;
    }
    return true;
  } finally {
    copier.delete();
    tree.delete();
  }
}
