import { memo, NODE_KINDS, qualifiedName } from "@dtg/core";
import { type Capability, capability, type Finding, type Item } from "../ask/capability.ts";
import { clipped } from "../ask/tokens.ts";
import { functionLabel } from "../program/functions.ts";
import { counted, placeOf } from "../program/places.ts";
import type { Program } from "../program/program.ts";
import { MeaningSearch, type SearchOptions } from "./by-meaning.ts";
import { documentsIn, type Hit, SEARCHED, type Searched, searchByWords } from "./by-words.ts";
import type { Document } from "./documents.ts";

const NOUNS = { all: "functions and states", functions: "functions", states: "states" };

/** When not all can be compared by meaning, these are, even if they are states or tests. */
const BEST_BY_WORDS = 200;

export const LIMIT = { type: "integer", default: 10, most: 1000, about: "how many of the best to list" } as const;

export function searchCapability(options: SearchOptions = {}): Capability {
  const meanings = new MeaningSearch(options);
  return capability({
    name: "search",
    group: "search",
    means: "The functions and states that best fit a text, by its words (BM25) or by its meaning (a local model).",
    useWhen: "You know what the code is about, but not what it is called.",
    proves: "By words: each has a word of the text in its name, docstring, comments or code.",
    doesNotProve: "That the first is the right one, or that code which is not listed has no part in it.",
    parameters: {
      query: { type: "text", required: true, about: "words or identifiers" },
      in: { type: "choice", choices: SEARCHED, default: "all", about: "what to search" },
      by: { type: "choice", choices: ["words", "meaning"], default: "words", about: "meaning needs transformers.js" },
      limit: LIMIT,
      compare: { type: "integer", default: 1000, about: "by meaning, the most to compare; each is embedded once" },
    },
    async run(program, { query, in: searched, by, limit, compare }) {
      const all = documentsIn(program, searched);
      if (by === "words") {
        const hits = searchByWords(program, query, searched);
        const read = program.graph.sourceText ? "names, docstrings, comments and code" : "names and summaries";
        const summary = `${hits.length} of ${all.length} ${NOUNS[searched]} share a word with the query`;
        return finding(
          summary,
          `${read}, by word stems; by=meaning also finds other words`,
          best(program, hits, limit),
        );
      }
      const compared = all.length <= compare ? all : likeliest(program, query, searched).slice(0, compare);
      const hits = await meanings.search(program, query, compared);
      const scope =
        compared.length < all.length
          ? `only ${compared.length} of ${all.length} ${NOUNS[searched]}; compare=${all.length} takes all`
          : `all ${all.length} ${NOUNS[searched]}; something is always nearest, however far`;
      return finding(`${counted(compared.length, "text")} compared by meaning`, scope, best(program, hits, limit));
    },
  });
}

/** The order in which to spend a bounded number of vectors: the best by words, then the project's own functions. */
function likeliest(program: Program, query: string, searched: Searched): Document[] {
  const byWords = searchByWords(program, query, searched).map(({ document }) => document);
  const tier = ({ isAside, kind }: Document): number => 2 * Number(isAside) + Number(kind === "state");
  const rest = [...byWords, ...documentsIn(program, searched)].sort((a, b) => tier(a) - tier(b));
  return [...new Set([...byWords.slice(0, BEST_BY_WORDS), ...rest])];
}

/** A shared variable and the state that first sets it have one name and one place, and are listed once. */
function best(program: Program, hits: readonly Hit[], limit: number): Item[] {
  const items = new Map<string, Item>();
  for (const { document } of hits) {
    if (items.size === limit) break;
    const item = itemOf(program, document);
    memo(items, `${item.at} ${item.text} ${item.kind}`, () => item);
  }
  return [...items.values()];
}

function finding(summary: string, scope: string, items: readonly Item[]): Finding {
  return { summary: items.length > 0 ? `${summary}; the best is ${items[0].text}` : summary, scope, items };
}

function itemOf(program: Program, document: Document): Item {
  const { tables } = program;
  const { kind, row } = document;
  const at = placeOf(document);
  if (kind === "state") return { at, text: qualifiedName(tables, row), kind: NODE_KINDS[tables.nodes.kind[row]] };
  const { summary } = tables.functions[row];
  return { at, text: functionLabel(program, row), kind, ...(summary && { about: clipped(summary, 70) }) };
}
