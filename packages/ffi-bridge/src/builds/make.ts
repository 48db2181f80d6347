/** The shared libraries that the rules of a makefile name outright. */
import { ANY, type BuildFile, lineAt, pathFrom } from "./target.ts";

const RULE = /^([\w./+-]+\.(?:so|dylib|dll))[ \t]*:(?!=)((?:\\\r?\n|.)*)/gm;

export function readMakefile(file: string, text: string): BuildFile {
  const variables = new Map(
    [...text.matchAll(/^(\w+)[ \t]*[:?]?=((?:\\\r?\n|.)*)/gm)].map(([, name, value]) => [name, value]),
  );
  const targets = [...text.matchAll(RULE)].map(({ 1: name, 2: needs, index }) => {
    const words = needs.replace(/\$[({](\w+)[^)}]*[)}]/g, (_, variable: string) => variables.get(variable) ?? ANY);
    const sources = words.split(/[\s\\]+/).filter((word) => /\.[co]$/.test(word));
    return {
      kind: "library" as const,
      name,
      sources: sources.map((source) => pathFrom(file, source.replace(/\.o$/, ".c"))),
      file,
      line: lineAt(text, index),
    };
  });
  return { targets };
}
