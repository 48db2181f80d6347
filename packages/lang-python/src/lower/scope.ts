/** Python's scopes, and the rules by which a name finds its variable. */

import type { FieldInfo, Variable } from "@dtg/core/kit";
import type { SyntaxNode } from "./syntax/node.ts";

/** A stretch of code that runs from its start whenever it runs at all. Times count the steps of the analysis. */
export interface Region {
  endTime: number;
}

/** A name in one scope. It is also the builder's variable for it. */
export class Binding implements Variable {
  readonly kind: Variable["kind"];
  readonly scope: string | undefined;
  type: string | undefined = undefined;
  /** Annotated in a statement, so that reading it gives a `refine`. A parameter's type is in its signature. */
  isDeclared = false;
  /** How many places bind or delete it. */
  writes = 0;
  /** When it is first bound, if it then stays bound for the rest of a region. */
  boundAt: { readonly time: number; readonly region: Region } | undefined = undefined;
  /** Written through `global` or `nonlocal`, so that no one function sees all its states. */
  isShared = false;
  /** Captured in a cell, and not by value. */
  inCell = false;

  constructor(
    readonly name: string,
    readonly owner: Scope,
  ) {
    this.kind = owner.kind === "module" ? "global" : owner.kind === "class" ? "field" : "local";
    this.scope = owner.kind === "class" ? owner.name : undefined;
  }
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly globals = new Set<string>();
  readonly nonlocals = new Set<string>();
  readonly uses = new Set<string>();
  /** The function or module whose code this is. Class bodies and comprehensions run inline. */
  readonly frame: Scope;
  readonly module: Scope;
  /** The nearest class around it, or itself. */
  readonly enclosingClass: Scope | undefined;

  /** For a frame: the variables of outer functions that it, or a function inside it, uses. */
  readonly captures = new Set<Binding>();
  /** For a frame: the variables for which it makes cells. */
  readonly cells: Binding[] = [];
  isGenerator = false;
  /** For a function: the time at which its definition runs. */
  createdAt = 0;
  /** For a method: what its first parameter receives. */
  receiver: "instance" | "class" | undefined = undefined;
  firstParameter: Binding | undefined = undefined;
  damaged = false;
  lambdaCount = 0;

  /** For a class: its data attributes. */
  readonly fields = new Map<string, FieldInfo>();
  /** Its number among the unit's functions or classes, once its definition has been lowered. */
  index: number | undefined = undefined;

  constructor(
    readonly kind: "module" | "function" | "class" | "comprehension",
    /** Dotted, from the top of the file. A comprehension has that of the scope around it. */
    readonly name: string,
    readonly node: SyntaxNode,
    readonly parent: Scope | undefined,
  ) {
    this.frame = !parent || kind === "function" ? this : parent.frame;
    this.module = parent?.module ?? this;
    this.enclosingClass = kind === "class" ? this : parent?.enclosingClass;
  }

  /** An identifier as Python sees it here: normalised, and mangled if it is private to a class. */
  nameOf(identifier: SyntaxNode): string {
    const name = normalized(identifier.text);
    if (!this.enclosingClass || !name.startsWith("__") || name.endsWith("__")) return name;
    const owner = this.enclosingClass.node.required("name").text.replace(/^_+/, "");
    return owner === "" ? name : `_${owner}${name}`;
  }

  declare(name: string): Binding {
    let binding = this.bindings.get(name);
    if (!binding) {
      binding = new Binding(name, this);
      this.bindings.set(name, binding);
    }
    return binding;
  }

  /** A name that nothing binds, such as a builtin, is a variable of the module with no writes. */
  resolve(name: string): Binding {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      if (scope.kind === "class" && scope !== this) continue;
      if (scope.globals.has(name)) break;
      const binding = scope.bindings.get(name);
      if (binding) return binding;
    }
    return this.module.declare(name);
  }

  /** The nearest scope that is no comprehension, which is where `:=` binds. */
  get statementScope(): Scope {
    let scope: Scope = this;
    while (scope.kind === "comprehension" && scope.parent) scope = scope.parent;
    return scope;
  }
}

export function normalized(name: string): string {
  for (let at = 0; at < name.length; at++) if (name.charCodeAt(at) > 127) return name.normalize("NFKC");
  return name;
}
