/** One walk, before lowering, to learn which scope each name belongs to and how closures capture it. */

import { type Binding, normalized, type Region, Scope } from "./scope.ts";
import { lastName, type SyntaxNode } from "./syntax/node.ts";
import {
  assignmentChain,
  elementsOf,
  handlerOf,
  importedNames,
  isGroup,
  leftChain,
  parametersOf,
  withItems,
} from "./syntax/shapes.ts";
import { annotationText } from "./syntax/strings.ts";

export interface LoopWrites {
  readonly bindings: Set<Binding>;
  /** It holds an import of everything, which may rebind any name. */
  anything: boolean;
}

export interface Analysis {
  readonly module: Scope;
  /** By the node that opens each, outer ones first. */
  readonly scopes: ReadonlyMap<SyntaxNode, Scope>;
  /** By loop statement or comprehension. */
  readonly loops: ReadonlyMap<SyntaxNode, LoopWrites>;
  /** The `@overload` definitions that a later definition replaces. */
  readonly superseded: ReadonlySet<SyntaxNode>;
}

const IMPLICIT_CLASS_METHODS: ReadonlySet<string> = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export function analyse(root: SyntaxNode): Analysis {
  const analyser = new Analyser(root);
  analyser.visitAll(root.children);
  const { module, scopes, loops, superseded } = analyser;
  // A capture can be judged only once every `nonlocal` write is known.
  for (const [scope, name] of analyser.nonlocalWrites) {
    const binding = scope.resolve(name);
    binding.isShared = true;
    binding.writes++;
    if (binding.kind === "local") putInCell(binding);
  }
  for (const scope of scopes.values()) for (const name of scope.uses) capture(scope, scope.resolve(name));
  return { module, scopes, loops, superseded };
}

function capture(user: Scope, binding: Binding): void {
  if (binding.kind !== "local") return;
  for (let frame = user.frame; frame !== binding.owner.frame && frame.parent; frame = frame.parent.frame) {
    frame.captures.add(binding);
    if (frame.parent.frame === binding.owner.frame && !isSettled(binding, frame.createdAt)) putInCell(binding);
  }
}

/** Whether a variable has its one and only value whenever the code at some time runs. */
function isSettled({ writes, boundAt }: Binding, time: number): boolean {
  return writes === 1 && boundAt !== undefined && boundAt.time < time && time <= boundAt.region.endTime;
}

function putInCell(binding: Binding): void {
  if (!binding.inCell) binding.owner.frame.cells.push(binding);
  binding.inCell = true;
}

class Analyser {
  readonly module: Scope;
  readonly scopes = new Map<SyntaxNode, Scope>();
  readonly loops = new Map<SyntaxNode, LoopWrites>();
  readonly superseded = new Set<SyntaxNode>();
  readonly nonlocalWrites: [Scope, string][] = [];
  private scope: Scope;
  private region: Region = { endTime: Infinity };
  private time = 0;
  private openLoops: LoopWrites[] = [];
  private readonly lastOverloads = new Map<string, SyntaxNode>();

  constructor(root: SyntaxNode) {
    this.module = new Scope("module", "", root, undefined);
    this.scope = this.module;
  }

  visitAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.visit(node);
  }

  private visit(node: SyntaxNode): void {
    const { children, kind } = node;
    if (kind === "identifier") this.scope.uses.add(this.scope.nameOf(node));
    else if (children.length === 0 && kind !== "yield") return;
    else if (kind.endsWith("_statement") || kind.endsWith("_definition")) this.visitStatement(node);
    else this.visitPart(node);
  }

  private visitStatement(node: SyntaxNode): void {
    switch (node.kind) {
      case "decorated_definition":
        this.visitAll(node.children.slice(0, -1));
        this.visitDefinition(
          node.last,
          node.children.slice(0, -1).map((decorator) => lastName(decorator.children[0])),
        );
        break;
      case "function_definition":
      case "class_definition":
        this.visitDefinition(node, []);
        break;
      case "import_statement":
      case "import_from_statement":
      case "future_import_statement":
        for (const { target } of importedNames(node)) {
          if (target) this.bind(target);
          else for (const loop of this.openLoops) loop.anything = true;
        }
        break;
      case "global_statement":
      case "nonlocal_statement":
        if (this.scope === this.module) break;
        for (const name of node.children) {
          (node.kind === "global_statement" ? this.scope.globals : this.scope.nonlocals).add(this.scope.nameOf(name));
        }
        break;
      case "for_statement":
        this.visit(node.required("right"));
        this.inLoop(node, () => {
          this.visitTarget(node.required("left"));
          this.visit(node.required("body"));
        });
        this.visitAll(node.all("alternative"));
        break;
      case "while_statement":
        this.inLoop(node, () => this.visitAll([node.required("condition"), node.required("body")]));
        this.visitAll(node.all("alternative"));
        break;
      case "with_statement":
        for (const { value, target } of withItems(node)) {
          this.visit(value);
          if (target) this.visitTarget(target);
        }
        this.visit(node.last);
        break;
      case "delete_statement":
        this.inRegion(() => this.visitTarget(node.last));
        break;
      case "type_alias_statement":
        this.bind(aliasName(node));
        break;
      default:
        this.visitAll(node.children);
    }
  }

  private visitPart(node: SyntaxNode): void {
    switch (node.kind) {
      case "attribute":
      case "call":
      case "subscript":
      case "binary_operator":
      case "boolean_operator": {
        const links = leftChain(node);
        this.visit(links[0].children[0]);
        for (const { kind, children } of links) {
          if (kind !== "attribute") for (let index = 1; index < children.length; index++) this.visit(children[index]);
        }
        break;
      }
      case "conditional_expression": {
        let link = node;
        for (; link.kind === node.kind; link = link.last) this.visitAll(link.children.slice(0, 2));
        this.visit(link);
        break;
      }
      case "keyword_argument":
        this.visit(node.last);
        break;
      case "block":
        this.inRegion(() => this.visitAll(node.children));
        break;
      case "assignment":
        this.visitAssignment(node);
        break;
      case "augmented_assignment":
        this.visitAll(node.children);
        if (node.children[0].kind === "identifier") this.bind(node.children[0]);
        else if (isGroup(node.children[0])) this.visitTarget(node.children[0]);
        break;
      case "named_expression":
        this.visit(node.last);
        // It may sit in a branch of an expression, so nothing later is sure that it ran.
        this.inRegion(() => this.bind(node.children[0], this.scope.statementScope));
        break;
      case "lambda":
        this.visitFunction(node, `<lambda${++this.scope.statementScope.lambdaCount}>`, []);
        break;
      case "list_comprehension":
      case "set_comprehension":
      case "dictionary_comprehension":
      case "generator_expression":
        this.visitComprehension(node);
        break;
      case "except_clause":
        this.inRegion(() => {
          const { classes, target, body } = handlerOf(node);
          this.visitAll(classes);
          if (target) this.visitTarget(target);
          this.visit(body);
        });
        break;
      case "case_clause":
        this.inRegion(() => {
          for (const child of node.children) {
            if (child.field === "") this.visitPattern(child);
            else this.visit(child);
          }
        });
        break;
      default:
        if (node.kind === "yield") this.scope.frame.isGenerator = true;
        this.visitAll(node.children);
    }
  }

  private visitAssignment(node: SyntaxNode): void {
    const links = assignmentChain(node);
    const value = links[links.length - 1].optional("right");
    if (value) this.visit(value);
    for (const link of links) {
      const [target] = link.children;
      const annotation = link.optional("type");
      const type = annotation && annotationText(annotation);
      if (type && target.kind === "identifier") {
        const name = this.scope.nameOf(target);
        if (this.scope.globals.has(name) || this.scope.nonlocals.has(name)) continue;
        const binding = this.scope.declare(name);
        binding.type ??= type;
        binding.isDeclared = true;
        if (!value && this.scope.kind === "class") this.noteField(target, type);
        if (!value) continue;
      }
      this.visitTarget(target, value?.kind === "lambda" && target.kind === "identifier" ? undefined : (type ?? ""));
    }
  }

  /** `fieldType` is given, though perhaps empty, if the target is assigned data and so may be a field of a class. */
  private visitTarget(target: SyntaxNode, fieldType?: string): void {
    const parts = isGroup(target) || target.kind === "list_splat" ? target.children : elementsOf(target);
    if (parts) for (const part of parts) this.visitTarget(part, fieldType);
    else {
      if (fieldType !== undefined) this.noteField(target, fieldType);
      if (target.kind === "identifier") this.bind(target);
      else this.visit(target);
    }
  }

  private noteField(target: SyntaxNode, type: string): void {
    const { scope } = this;
    const declared = scope.kind === "class" && target.kind === "identifier";
    const onReceiver =
      target.kind === "attribute" &&
      scope.receiver === "instance" &&
      target.children[0].kind === "identifier" &&
      target.children[0].text === scope.firstParameter?.name;
    const fields = scope.enclosingClass?.fields;
    if (!fields || !(declared || onReceiver)) return;
    const name = scope.nameOf(declared ? target : target.last);
    const known = fields.get(name);
    // Declared fields keep the order of their declarations.
    if (declared && !known?.declared) fields.delete(name);
    const fieldType = known?.declared && !declared ? known.type : type || known?.type;
    fields.set(name, { name, ...(fieldType ? { type: fieldType } : {}), declared: declared || !!known?.declared });
  }

  private visitPattern(node: SyntaxNode): void {
    const { children } = node;
    if (node.kind === "identifier") {
      if (node.text !== "_") this.bind(node);
    } else if (node.kind === "unreadable") this.visit(node);
    else if (node.kind === "dotted_name") {
      if (children.length === 1) this.visitPattern(children[0]);
      else this.visit(children[0]);
    } else {
      if (node.kind === "class_pattern") this.visit(children[0].children[0]);
      const named = node.kind === "class_pattern" || node.kind === "keyword_pattern";
      for (const child of named ? children.slice(1) : children) this.visitPattern(child);
    }
  }

  private visitDefinition(node: SyntaxNode, decorators: readonly string[]): void {
    const identifier = node.required("name");
    const name = normalized(identifier.text);
    if (node.kind === "class_definition") {
      this.visitAll(node.all("superclasses"));
      this.inScope(new Scope("class", this.qualified(name), node, this.scope), () => this.visit(node.last));
    } else {
      const key = this.qualified(name);
      const earlier = this.lastOverloads.get(key);
      if (earlier && this.scopes.get(earlier)?.parent === this.scope) this.superseded.add(earlier);
      if (decorators.includes("overload")) this.lastOverloads.set(key, node);
      this.visitFunction(node, name, decorators);
    }
    this.bind(identifier);
  }

  private visitFunction(node: SyntaxNode, name: string, decorators: readonly string[]): void {
    const parameters = parametersOf(node);
    for (const parameter of parameters) if (parameter.default) this.visit(parameter.default);
    const scope = new Scope("function", this.qualified(name), node, this.scope);
    scope.createdAt = ++this.time;
    if (this.scope.kind === "class" && (name === "__new__" || !decorators.some(isStaticMethod))) {
      scope.receiver = IMPLICIT_CLASS_METHODS.has(name) || decorators.some(isClassMethod) ? "class" : "instance";
    }
    const outerLoops = this.openLoops;
    this.openLoops = [];
    this.inScope(scope, () => {
      for (const { name: target, annotation } of parameters) {
        this.visitTarget(target);
        const binding = scope.bindings.get(scope.nameOf(target));
        if (binding && annotation) binding.type = annotationText(annotation);
        if (target === parameters[0].name) scope.firstParameter = binding;
      }
      this.visit(node.last);
    });
    this.openLoops = outerLoops;
  }

  private visitComprehension(node: SyntaxNode): void {
    const [element, ...clauses] = node.children;
    this.visitAll(clauses[0].all("right"));
    this.inScope(new Scope("comprehension", this.scope.name, node, this.scope), () =>
      this.inLoop(node, () => {
        for (const clause of clauses) {
          if (clause !== clauses[0]) this.visitAll(clause.kind === "if_clause" ? clause.children : clause.all("right"));
          if (clause.kind === "for_in_clause") this.visitTarget(clause.required("left"));
        }
        this.visit(element);
      }),
    );
  }

  private bind(identifier: SyntaxNode, scope = this.scope): void {
    const name = scope.nameOf(identifier);
    if (scope.nonlocals.has(name)) {
      scope.uses.add(name);
      this.nonlocalWrites.push([scope, name]);
      return;
    }
    const isGlobal = scope.globals.has(name);
    const binding = (isGlobal ? this.module : scope).declare(name);
    binding.isShared ||= isGlobal;
    binding.writes++;
    binding.boundAt ??= { time: ++this.time, region: this.region };
    for (const loop of this.openLoops) loop.bindings.add(binding);
  }

  private qualified(name: string): string {
    return this.scope.name === "" ? name : `${this.scope.name}.${name}`;
  }

  private inRegion(visit: () => void): void {
    const outer = this.region;
    this.region = { endTime: Infinity };
    visit();
    this.region.endTime = this.time;
    this.region = outer;
  }

  private inLoop(node: SyntaxNode, visit: () => void): void {
    const loop: LoopWrites = { bindings: new Set(), anything: false };
    this.loops.set(node, loop);
    this.openLoops.push(loop);
    this.inRegion(visit);
    this.openLoops.pop();
  }

  private inScope(scope: Scope, visit: () => void): void {
    const outer = this.scope;
    this.scopes.set(scope.node, scope);
    this.scope = scope;
    this.inRegion(visit);
    this.scope = outer;
  }
}

function isStaticMethod(decorator: string): boolean {
  return decorator === "staticmethod" || decorator === "abstractstaticmethod";
}

function isClassMethod(decorator: string): boolean {
  return decorator === "classmethod" || decorator === "abstractclassmethod";
}

/** The `X` of `type X[T] = …`. */
export function aliasName(statement: SyntaxNode): SyntaxNode {
  let name = statement;
  while (name.children.length > 0) name = name.children[0];
  return name;
}
