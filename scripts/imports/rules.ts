/** Which package may import what. docs/architecture.md gives the reasons. */
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";

const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  core: [],
  "lang-python": ["core"],
  "lang-c": ["core"],
  "ffi-bridge": ["core", "lang-python", "lang-c"],
  export: ["core"],
  viewer: ["core", "export"],
  observe: ["core"],
  agent: ["core", "export"],
  sdk: ["core", "lang-python", "lang-c", "ffi-bridge", "export", "viewer", "observe", "agent"],
  repair: ["sdk"],
  cli: ["sdk", "repair"],
};

const UNPUBLISHED_ENTRY = "@dtg/sdk/wording";
/** The public package has further faces, each loaded only by those who use it. */
const FURTHER_ENTRIES = ["@dtg/sdk/agent", "@dtg/sdk/frontend", "@dtg/sdk/testing", UNPUBLISHED_ENTRY];

/** The built-in languages and bridges get no more of core than a plug-in does. */
const KIT = "@dtg/core/kit";
const KIT_USERS = ["lang-python", "lang-c", "ffi-bridge"];

/** Core does no I/O, so these are all that it may take from Node. */
const PURE_BUILTINS = ["assert", "assert/strict", "buffer", "crypto", "util"];
const IMPURE_GLOBALS = ["console", "fetch", "process", "require"];

function importProblem(
  file: string,
  owner: string,
  specifier: string,
  dependencies: readonly string[],
): string | undefined {
  if (specifier.startsWith(".") || specifier.startsWith("/")) {
    const isInside =
      specifier.startsWith(".") && posix.join(posix.dirname(file), specifier).startsWith(`packages/${owner}/`);
    return isInside ? undefined : `${specifier} reaches outside the package`;
  }
  if (isBuiltin(specifier)) {
    const isPure = PURE_BUILTINS.includes(specifier.replace(/^node:/, ""));
    return owner !== "core" || isPure ? undefined : `core does no I/O, but imports ${specifier}`;
  }
  const [scope, name, ...inner] = specifier.split("/");
  if (scope === "@dtg") {
    if (name === "core" && specifier !== KIT && KIT_USERS.includes(owner))
      return `${owner} may import core only as ${KIT}`;
    if (specifier === UNPUBLISHED_ENTRY && owner === "repair") return `repair may use only the public API`;
    if (inner.length > 0 && ![KIT, ...FURTHER_ENTRIES].includes(specifier))
      return `${specifier} goes past the package's index`;
    return MAY_IMPORT[owner].includes(name) ? undefined : `${owner} may not import ${name}`;
  }
  const dependency = scope.startsWith("@") ? `${scope}/${name}` : scope;
  return dependencies.includes(dependency) ? undefined : `${dependency} is not a dependency of the published package`;
}

function impureGlobals(source: ts.SourceFile): ts.Identifier[] {
  const found: ts.Identifier[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node)) {
      const { expression } = node;
      if (ts.isIdentifier(expression) && IMPURE_GLOBALS.includes(expression.text)) found.push(expression);
    }
    node.forEachChild(visit);
  };
  visit(source);
  return found;
}

function isTypeImport(source: ts.SourceFile, position: number): boolean {
  const statement = source.statements.find(({ end }) => position < end);
  return statement !== undefined && ts.isImportDeclaration(statement) && statement.importClause?.isTypeOnly === true;
}

/**
 * The breaches in one file, each as `file:line: what`. `file` is a path such as `packages/core/src/index.ts`.
 * Of `peers`, which may not be installed, only types can be imported.
 */
export function violationsIn(
  file: string,
  text: string,
  dependencies: readonly string[],
  peers: readonly string[] = [],
): string[] {
  const owner = file.split("/")[1];
  if (!Object.hasOwn(MAY_IMPORT, owner)) return [`${file}:1: ${owner} has no entry in scripts/imports/rules.ts`];
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const at = (position: number) => `${file}:${source.getLineAndCharacterOfPosition(position).line + 1}`;

  const imports = ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    const allowed = isTypeImport(source, pos) ? [...dependencies, ...peers] : dependencies;
    const problem = importProblem(file, owner, fileName, allowed);
    return problem ? [`${at(pos)}: ${problem}`] : [];
  });
  const globals = owner === "core" ? impureGlobals(source) : [];
  return [
    ...imports,
    ...globals.map((name) => `${at(name.getStart(source))}: core does no I/O, but uses ${name.text}`),
  ];
}
