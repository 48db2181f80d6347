/** The targets of a `CMakeLists.txt`. Every branch counts, and variables of other files are not known. */
import { ANY, type BuildFile, lineAt, pathFrom, type Target } from "./target.ts";

const TOKEN = /#\[(=*)\[[\s\S]*?\]\1\]|#.*|"(?:[^"\\]|\\[\s\S])*"|[()]|[^\s()"#]+/g;
const ADDS_EXTENSION = /^(?:python\d?_add_(?:library|module)|(?:pybind11|nanobind)_add_module)$/;
const OWN_FOLDER = /^(?:CMAKE_CURRENT_(?:SOURCE|LIST)_DIR)$/;
/** Bounds a variable that doubles at each line. */
const LONGEST_VALUE = 100_000;

interface Command {
  readonly name: string;
  readonly words: string[];
  readonly index: number;
}

interface Draft {
  readonly kind: Target["kind"];
  readonly sources: string[];
  readonly index: number;
  name: string;
  destination: string;
}

function commandsIn(text: string): { commands: Command[]; unclosed?: Command } {
  const commands: Command[] = [];
  let [name, depth] = ["", 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "(") {
      if (depth++ === 0) commands.push({ name, words: [], index });
    } else if (token === ")") depth = Math.max(0, depth - 1);
    else if (token.startsWith("#")) continue;
    else if (depth === 0) name = token.toLowerCase();
    else commands[commands.length - 1].words.push(token.replace(/^"|"$/g, ""));
  }
  return { commands, unclosed: depth > 0 ? commands.at(-1) : undefined };
}

function after(words: readonly string[], keyword: string, start = 0): string | undefined {
  const at = words.indexOf(keyword, start);
  return at < 0 ? undefined : words[at + 1];
}

export function readCMake(file: string, text: string): BuildFile {
  const variables = new Map<string, string>();
  const drafts = new Map<string, Draft>();
  const expand = (word: string): string[] =>
    word
      .replace(/\$\{(\w+)\}/g, (_, name: string) => (OWN_FOLDER.test(name) ? "." : (variables.get(name) ?? ANY)))
      .slice(0, LONGEST_VALUE)
      .split(";");
  const { commands, unclosed } = commandsIn(text);
  for (const { name, words: written, index } of commands) {
    const words = written.flatMap(expand);
    const [first = "", ...rest] = words;
    const files = rest.filter((word) => /[.*]/.test(word));
    const named = words.flatMap((word) => drafts.get(word) ?? []);
    if (name === "project") variables.set("PROJECT_NAME", first);
    else if (name === "set") variables.set(first, rest.join(";"));
    else if (name === "list" && first === "APPEND")
      variables.set(rest[0], [variables.get(rest[0]) ?? [], rest.slice(1)].flat().join(";"));
    else if (name === "file" && first.startsWith("GLOB")) variables.set(rest[0], files.join(";"));
    else if (name === "target_sources") drafts.get(first)?.sources.push(...files);
    else if (name === "set_target_properties")
      for (const draft of named) draft.name = after(words, "OUTPUT_NAME") ?? draft.name;
    else if (name === "install" && first === "TARGETS") {
      const destination = after(words, "DESTINATION", Math.max(0, words.indexOf("LIBRARY")));
      for (const draft of named) draft.destination = destination ?? "";
    } else if (
      ADDS_EXTENSION.test(name) ||
      (name === "add_library" && !/^(?:STATIC|OBJECT|INTERFACE|ALIAS)$/.test(rest[0]))
    ) {
      const kind = name === "add_library" && rest[0] !== "MODULE" ? "library" : "extension";
      drafts.set(first, { kind, name: first, sources: files, destination: "", index });
    }
  }
  const targets = [...drafts.values()]
    .filter(({ name }) => !name.includes(ANY))
    .map(({ kind, name, sources, destination, index }) => {
      // What comes before the packages is the folder that they are installed in.
      const packages = destination
        .replace(/^.*(?:\*|-packages)/, "")
        .split("/")
        .filter((part) => /^\w+$/.test(part));
      return {
        kind,
        name: kind === "extension" ? [...packages, name].join(".") : name,
        sources: sources.map((source) => pathFrom(file, source)),
        file,
        line: lineAt(text, index),
      };
    });
  if (!unclosed) return { targets };
  return {
    targets,
    problem: { message: `the bracket of ${unclosed.name} is never closed`, line: lineAt(text, unclosed.index) },
  };
}
