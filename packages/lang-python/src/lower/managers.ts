/**
 * What a context manager may do with an exception, as far as its own file tells.
 *
 * A path from every call in a `with` to the code after it blurs the states there, so it is left out for the managers
 * that are known not to swallow. Names are matched whatever their scope, and the worst meaning of a name counts.
 */

import { addTo } from "@dtg/core/kit";
import { isStandard } from "../modules/index.ts";
import { dottedName, isPostfix, lastName, type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { assignmentChain, importedNames, parametersOf, withItems } from "./syntax/shapes.ts";

/** In rising order. One that `observes` runs code of the project on the exception, and then lets it go on. */
export const Handling = { ignores: 0, observes: 1, swallows: 2 } as const;
export type Handling = (typeof Handling)[keyof typeof Handling];

/** What managers that swallow exceptions tend to be called. An `ExitStack` may hold any of them. */
const SUPPRESSING = /suppress|raises|ignore_?(error|exception)|swallow|catch_?(error|exception)|^subTest$|ExitStack$/i;
/** What files, locks and patches tend to be called. */
const ORDINARY = /^open$|(^|_)(r?lock|mutex|semaphore|cond|condition|file|fp|patch|warns)$|[a-z]Lock$|^R?Lock$/;
/** Names that are defined by one another in a longer chain than this are taken to swallow. */
const LONGEST_CHAIN = 8;

const DEFINITIONS = new Set(["function_definition", "class_definition", "lambda"]);

export class Managers {
  /** By name, the definitions and values that it is given. `undefined` stands for one that the file does not show. */
  private readonly origins = new Map<string, (SyntaxNode | undefined)[]>();
  private readonly standard = new Set<string>();
  private readonly known = new Map<string, Handling>();

  constructor(root: SyntaxNode) {
    for (const node of descendants(root, true)) this.note(node);
  }

  private note(node: SyntaxNode): void {
    const { origins } = this;
    if (node.kind === "assignment") {
      const value = assignmentChain(node).at(-1)?.optional("right");
      if (value) addTo(origins, lastName(node.children[0]), value);
    } else if (node.kind === "for_statement") addTo(origins, lastName(node.children[0]), undefined);
    else if (node.kind === "import_statement" || node.kind === "import_from_statement") {
      for (const { target, info } of importedNames(node)) {
        if (!target) continue;
        const isOrdinary = info.level === 0 && isStandard(info.module.split(".")[0]);
        if (isOrdinary && !SUPPRESSING.test(info.member ?? "")) this.standard.add(target.text);
        else addTo(origins, target.text, undefined);
      }
    } else if (DEFINITIONS.has(node.kind)) {
      if (node.kind !== "lambda") addTo(origins, node.required("name").text, node);
      for (const { name } of parametersOf(node)) addTo(origins, name.text, undefined);
    }
  }

  of(expression: SyntaxNode, depth = 0): Handling {
    let node = unparenthesized(expression);
    while (node.kind === "call" || node.kind === "await")
      node = unparenthesized(node.kind === "call" ? node.children[0] : node.last);
    if (node.kind === "none") return Handling.ignores;
    const name = lastName(node);
    if (name === "" || SUPPRESSING.test(name) || depth > LONGEST_CHAIN) return Handling.swallows;
    const first = isPostfix(node.kind) ? dottedName(node)?.split(".")[0] : name;
    if (first && this.standard.has(first) && !this.origins.has(first)) return Handling.ignores;
    return this.named(name, depth);
  }

  private named(name: string, depth: number): Handling {
    const known = this.known.get(name);
    if (known !== undefined) return known;
    const unseen = ORDINARY.test(name) ? Handling.ignores : Handling.swallows;
    // `self.lock = lock` defines a name by itself.
    this.known.set(name, unseen);
    const found = (this.origins.get(name) ?? [undefined]).map((origin) => {
      if (!origin) return unseen;
      if (origin.kind === "class_definition") return this.ofClass(origin, depth + 1);
      if (origin.kind === "function_definition") return this.ofFunction(origin, depth + 1, unseen);
      return unseen === Handling.ignores ? unseen : this.of(origin, depth + 1);
    });
    this.known.set(name, worst(found));
    return worst(found);
  }

  private ofClass(definition: SyntaxNode, depth: number): Handling {
    const exits = descendants(definition.last).filter((node) => {
      const name = node.kind === "assignment" ? node.children[0] : DEFINITIONS.has(node.kind) && node.optional("name");
      return name && /^__a?exit__$/.test(name.text);
    });
    if (exits.length > 0) {
      const maySwallow = (exit: SyntaxNode): boolean =>
        exit.kind === "assignment" || returnedBy(exit).some(({ kind }) => kind !== "none" && kind !== "false");
      return exits.some(maySwallow) ? Handling.swallows : Handling.observes;
    }
    const bases = definition.optional("superclasses")?.children ?? [];
    const inherited = bases.filter(({ kind, text }) => kind !== "keyword_argument" && text !== "object");
    return worst(inherited.map((base) => this.of(base.kind === "subscript" ? base.children[0] : base, depth)));
  }

  /** A generator is taken for the body of a manager. Any other function gives one. */
  private ofFunction(definition: SyntaxNode, depth: number, unseen: Handling): Handling {
    if (!yieldsIn(definition.last)) {
      const returned = returnedBy(definition);
      if (returned.length === 0 || unseen === Handling.ignores) return unseen;
      return worst(returned.map((value) => this.of(value, depth)));
    }
    return worst(
      descendants(definition.last).flatMap((node) => {
        if (node.kind === "with_statement" && yieldsIn(node.last))
          return withItems(node).map(({ value }) => this.of(value, depth));
        return node.kind === "try_statement" && yieldsIn(node) ? node.children.map(ofClause) : [];
      }),
    );
  }
}

/** What a clause of a `try` around a `yield` does. */
function ofClause(clause: SyntaxNode): Handling {
  if (clause.kind !== "except_clause" && clause.kind !== "finally_clause") return Handling.ignores;
  if (descendants(clause).some(({ kind }) => kind === "return_statement")) return Handling.swallows;
  if (clause.kind === "finally_clause") return Handling.ignores;
  return alwaysRaises(clause.last) ? Handling.observes : Handling.swallows;
}

function worst(all: readonly Handling[]): Handling {
  return all.reduce<Handling>((a, b) => Math.max(a, b) as Handling, Handling.ignores);
}

/** A node and all below it, without the insides of nested definitions unless they are asked for. */
function descendants(root: SyntaxNode, nested = false): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes)
    if (nested || !DEFINITIONS.has(node.kind)) for (const child of node.children) nodes.push(child);
  return nodes;
}

function returnedBy(definition: SyntaxNode): SyntaxNode[] {
  return descendants(definition.last).flatMap(({ kind, children }) => (kind === "return_statement" ? children : []));
}

export function yieldsIn(node: SyntaxNode): boolean {
  return descendants(node).some(({ kind }) => kind === "yield");
}

export function alwaysRaises(block: SyntaxNode): boolean {
  return block.children.some((statement) => {
    if (statement.kind === "assert_statement") return /^(False|0)$/.test(statement.children[0].text);
    if (statement.kind !== "if_statement") return statement.kind === "raise_statement";
    const arms = statement.children.slice(1).map((arm) => (arm.kind === "block" ? arm : arm.last));
    return statement.last.kind === "else_clause" && arms.every(alwaysRaises);
  });
}
