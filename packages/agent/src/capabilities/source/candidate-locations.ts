import { capability, type Item } from "../../ask/capability.ts";
import { functionLabel, lineOwners } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { lineScorer, searchByWords } from "../../search/by-words.ts";
import { LIMIT } from "../../search/capability.ts";
import type { Document } from "../../search/documents.ts";

export const candidateLocations = capability({
  name: "candidate-locations",
  group: "source",
  means: "The functions that a text is most likely about, each with its line that fits the text best.",
  useWhen: "You have only a bug report, an error message or a wish, and need a place to start.",
  proves: "Each shares words with the text; names count for more than docstrings, comments and code.",
  doesNotProve: "That the fault is there. Code that uses other words is missed.",
  parameters: {
    text: { type: "text", required: true, about: "a report, a message or a few words" },
    limit: { ...LIMIT, default: 8 },
  },
  run(program, { text, limit }) {
    const hits = searchByWords(program, text, "functions");
    const scoreLine = lineScorer(program, text);
    const items = hits.slice(0, limit).map(({ document }) => itemOf(program, document, scoreLine));
    return {
      summary:
        items.length > 0
          ? `${items[0].function} fits best, of ${counted(hits.length, "function")} with words of the text`
          : "no function has a word of the text; try other words, or search by meaning",
      scope: `the ${program.graph.sourceText ? "names, docstrings, comments and code" : "names and summaries"} of all functions; tests count for less`,
      items,
    };
  },
});

function itemOf(program: Program, { row, file, line: first }: Document, scoreLine: (line: string) => number): Item {
  const owners = lineOwners(program, file);
  let best = { line: first, score: 0 };
  for (const [at, text] of program.lines(file).entries()) {
    const score = owners[at + 1] === row ? scoreLine(text) : 0;
    if (score > best.score) best = { line: at + 1, score };
  }
  const place = { file, line: best.line };
  return { at: placeOf(place), text: program.code(place), function: functionLabel(program, row) };
}
