import type { Answer, Item } from "@dtg/agent";
import { ask } from "@dtg/agent";
import type { Files } from "../../../test/support/folders.ts";
import { graphOf } from "../../../test/support/graphs.ts";

/** Puts questions to the graph of some files. Each answer comes whole, on one page. */
export async function asking(files: Files): Promise<(name: string, args?: object) => Promise<Answer>> {
  const graph = await graphOf(files);
  return (name, args) => ask(graph, name, args, { tokens: 1_000_000 });
}

export const places = ({ items }: { items: readonly Item[] }): string[] => items.map(({ at }) => at);
