import type { Token } from "../../preprocess/token.ts";
import type { SyntaxNode } from "../copy-tree.ts";
import type {
  Declaration,
  Declarator,
  FunctionDefinition,
  FunctionSyntax,
  Member,
  Parameter,
  TopLevel,
  TypeSyntax,
} from "../tree.ts";
import type { Converter } from "./converter.ts";
import { expression, initialiser } from "./expressions.ts";
import { block } from "./statements.ts";

const IMPLICIT_INT: TypeSyntax = { kind: "named", name: "int", isConst: false };

function baseType(c: Converter, node: SyntaxNode): TypeSyntax {
  const { specifiers, role } = c.word(node);
  if (!specifiers) return IMPLICIT_INT;
  if (specifiers.type) return specifiers.type;
  const { tag, isConst, keyword: first = c.first(node) } = specifiers;
  const last = c.last(node);
  const { children } = node.children[0];
  if (role === "typeof") {
    const of = expression(c, children[0].children[1]);
    if (of.kind !== "type") return { kind: "typeof", of };
    return isConst && of.type.kind === "named" ? { kind: "named", name: of.type.name, isConst } : of.type;
  }
  if (node.kind === "enum_specifier") {
    const enumerators = children.map((child) => ({
      name: c.first(child).text,
      value: child.children.length > 1 ? expression(c, child.children[1]) : undefined,
    }));
    return { kind: "enum", first, last, tag, enumerators, isConst };
  }
  const members: Member[] = [];
  for (const child of children) addMembers(c, child, members);
  return { kind: "record", first, last, isUnion: first.text === "union", tag, members, isConst };
}

function addMembers(c: Converter, node: SyntaxNode, members: Member[]): void {
  const { children } = node;
  const base = baseType(c, children[0]);
  const first = c.first(node);
  if (children.length === 1 && base.kind === "record") members.push({ first, last: c.last(children[0]), type: base });
  for (let index = 1; index < children.length; index++) {
    const { name, type } = derive(c, children[index], base);
    const width = children[index + 1]?.kind === "bitfield_clause" ? children[++index] : undefined;
    const bits = width && expression(c, width.children[0]);
    if (name) members.push({ first, last: c.last(children[index]), name: name.text, type, bits });
  }
}

/** Turns a declarator inside out: the outermost part applies to the base type first. */
function derive(
  c: Converter,
  declarator: SyntaxNode | undefined,
  base: TypeSyntax,
): { name?: Token; type: TypeSyntax } {
  let type = base;
  for (let node = declarator; node; ) {
    const { children } = node;
    const head: SyntaxNode | undefined = children[0];
    // An abstract array or function may have nothing before its bracket.
    const inner = head?.start === node.start && head.kind !== "parameter_list" ? head : undefined;
    switch (node.kind) {
      case "pointer_declarator":
      case "abstract_pointer_declarator":
        type = { kind: "pointer", target: type };
        node = head;
        break;
      case "parenthesized_declarator":
      case "abstract_parenthesized_declarator":
        node = head;
        break;
      case "array_declarator":
      case "abstract_array_declarator": {
        const size: SyntaxNode | undefined = children[inner ? 1 : 0];
        type = { kind: "array", element: type, size: size && expression(c, size) };
        node = inner;
        break;
      }
      case "function_declarator":
      case "abstract_function_declarator":
        type = functionType(c, children[inner ? 1 : 0], type);
        node = inner;
        break;
      default:
        return { name: c.word(node).role === "unnamed" ? undefined : c.first(node), type };
    }
  }
  return { name: undefined, type };
}

function functionType(c: Converter, list: SyntaxNode, result: TypeSyntax): FunctionSyntax {
  const parameters: Parameter[] = [];
  let variadic = false;
  for (const node of list.children) {
    if (node.kind === "variadic_parameter") variadic = true;
    else {
      const { name, type } = derive(c, node.children[1], baseType(c, node.children[0]));
      parameters.push({ first: c.first(node), last: c.last(node), name, type });
    }
  }
  return { kind: "function", result, parameters, variadic };
}

export function typeName(c: Converter, { children }: SyntaxNode): TypeSyntax {
  return derive(c, children[1], baseType(c, children[0])).type;
}

export function declaration(c: Converter, node: SyntaxNode): Declaration {
  const { children } = node;
  const base = baseType(c, children[0]);
  const declarators: Declarator[] = [];
  for (let index = 1; index < children.length; index++) {
    const child = children[index];
    const hasValue = child.kind === "init_declarator";
    const { name, type } = derive(c, hasValue ? child.children[0] : child, base);
    const value = hasValue ? initialiser(c, child.children[1]) : undefined;
    if (name) declarators.push({ first: c.first(child), last: c.last(child), name, type, initialiser: value });
  }
  const storage = c.word(node).specifiers?.storage;
  return { kind: "declaration", first: c.first(node), last: c.last(node), storage, base, declarators };
}

function definition(c: Converter, node: SyntaxNode): FunctionDefinition {
  const [specifier, declarator, outer] = node.children;
  const { name, type: declared } = derive(c, declarator, baseType(c, specifier));
  if (!name || declared.kind !== "function") return c.unexpected(declarator);
  const isOldStyle = c.word(outer).role === "oldStyle";
  const type = isOldStyle ? withDeclaredTypes(c, declared, outer.children[0]) : declared;
  const body = block(c, isOldStyle ? outer.children[1] : outer);
  const { storage, isInline = false } = c.word(node).specifiers ?? {};
  const { damaged } = c;
  return { kind: "definition", first: c.first(node), last: c.last(node), storage, isInline, name, type, body, damaged };
}

function withDeclaredTypes(c: Converter, type: FunctionSyntax, declarations: SyntaxNode): FunctionSyntax {
  const types = new Map<string | undefined, TypeSyntax>();
  for (const node of declarations.children) {
    for (const declarator of declaration(c, node).declarators) types.set(declarator.name.text, declarator.type);
  }
  const parameters = type.parameters.map((known) => ({ ...known, type: types.get(known.name?.text) ?? known.type }));
  return { ...type, parameters };
}

export function topLevel(c: Converter, node: SyntaxNode): TopLevel {
  if (node.end !== c.words.length) return c.unexpected(node);
  if (node.kind === "function_definition") return definition(c, node);
  return node.kind === "declaration" ? declaration(c, node) : c.unexpected(node);
}
