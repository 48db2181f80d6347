/** The catalogue as text, for a model or a terminal. */
import { findCapability } from "../ask/ask.ts";
import { GROUPS } from "../ask/capability.ts";
import { describeType, type Parameter, signature } from "../ask/parameters.ts";
import { catalogue } from "./catalogue.ts";
import type { Meaning } from "./graph-terms.ts";

export function aboutParameter(parameter: Parameter): string {
  const hasDefault = "default" in parameter && parameter.default !== undefined;
  return hasDefault ? `${parameter.about} (default ${parameter.default})` : parameter.about;
}

function meaningLines({ means, useWhen, proves, doesNotProve }: Meaning): string[] {
  return [means, `Use when: ${useWhen}`, `Proves: ${proves}`, `Does not prove: ${doesNotProve}`];
}

/** Explains an operation, a group of them, a node kind, an edge op or a plane. A name may be several of those. */
export function explain(name: string): string {
  const { capabilities, actions, nodeKinds, edgeOps, planes } = catalogue();
  const operations = [...capabilities, ...actions];
  const kinds = Object.entries({ "node kind": nodeKinds, "edge op": edgeOps, plane: planes });
  const topics = [
    ...operations.map((entry) => ({
      name: entry.name,
      lines: [
        signature(entry.name, entry.parameters),
        ...meaningLines(entry),
        ...Object.entries(entry.parameters).map(
          ([own, parameter]) => `  ${own} (${describeType(parameter)}): ${aboutParameter(parameter)}`,
        ),
      ],
    })),
    ...GROUPS.map((group) => ({
      name: group,
      lines: operations.filter((entry) => entry.group === group).map((entry) => `${entry.name}: ${entry.means}`),
    })),
    ...kinds.flatMap(([kind, terms]) =>
      terms.map((term) => ({ name: term.name, lines: [`${term.name} (${kind})`, ...meaningLines(term)] })),
    ),
  ];
  const found = findCapability(name, topics);
  return topics
    .filter((topic) => topic.name === found.name)
    .map(({ lines }) => lines.join("\n"))
    .join("\n\n");
}
