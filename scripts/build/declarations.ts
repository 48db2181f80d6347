import { posix, relative, sep } from "node:path";
import ts from "typescript";

const WORKSPACE_SCOPE = "@dtg/";
/** The entries that declarations import, other than a package's index. */
const FURTHER_SOURCES = new Map([
  ["@dtg/core/kit", "core/src/kit/index.ts"],
  ["@dtg/sdk/agent", "sdk/src/agent.ts"],
]);

/** Lets a consumer check the declarations without further packages or settings. */
const PREAMBLE = `/// <reference types="node" />
declare global {
  // web-tree-sitter's declarations use this name without declaring it.
  interface EmscriptenModule {}
}
`;

/** Every declaration file of the workspaces that `entries` use, by its path below `packages`. */
function emit(packages: string, entries: readonly string[]): Map<string, string> {
  const configFile = `${packages}/../tsconfig.json`;
  const config = ts.parseJsonConfigFileContent(ts.readConfigFile(configFile, ts.sys.readFile).config, ts.sys, packages);
  const program = ts.createProgram(
    entries.map((entry) => `${packages}/${entry}`),
    {
      ...config.options,
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      stripInternal: true,
      rootDir: packages,
      // Found through node_modules, a workspace would count as a library and not be emitted.
      paths: {
        ...Object.fromEntries([...FURTHER_SOURCES].map(([name, source]) => [name, [`${packages}/${source}`]])),
        [`${WORKSPACE_SCOPE}*`]: [`${packages}/*/src/index.ts`],
      },
    },
  );
  const files = new Map<string, string>();
  const { diagnostics } = program.emit(undefined, (file, text) => {
    files.set(relative(packages, file).replaceAll(sep, "/"), text);
  });
  const [problem] = diagnostics;
  if (problem)
    throw new Error(`${problem.file?.fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, " ")}`);
  return files;
}

/** The source file that an import means, if it is one of ours. */
function targetOf(specifier: string, importer: string): string | undefined {
  if (FURTHER_SOURCES.has(specifier)) return FURTHER_SOURCES.get(specifier);
  if (specifier.startsWith(WORKSPACE_SCOPE)) return `${specifier.slice(WORKSPACE_SCOPE.length)}/src/index.ts`;
  return specifier.startsWith(".") ? posix.join(posix.dirname(importer), specifier) : undefined;
}

/** The declarations that `entries` reach. Workspaces are not published, so imports of them are made relative. */
export function declarations(packages: string, entries: readonly string[]): Map<string, string> {
  const emitted = emit(packages, entries);
  const reached = new Map<string, string>();
  const sources = new Set(entries);
  for (const source of sources) {
    const file = source.replace(/\.ts$/, ".d.ts");
    let text = emitted.get(file);
    if (text === undefined) throw new Error(`no declarations were emitted for ${source}`);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const target = targetOf(fileName, source);
      if (target === undefined) continue;
      sources.add(target);
      const path = posix.relative(posix.dirname(source), target).replace(/\.ts$/, ".js");
      text = text.replaceAll(`"${fileName}"`, `"${path.startsWith(".") ? path : `./${path}`}"`);
    }
    reached.set(file, entries.includes(source) ? PREAMBLE + text : text);
  }
  return reached;
}
