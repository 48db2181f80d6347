/** The text of docs/capabilities.md. It has no tables, so a formatter leaves it as it is. */
import { catalogue, type Entry, type Term } from "@dtg/sdk/agent";

export const REFERENCE_PAGE = new URL("../../docs/capabilities.md", import.meta.url);

const GROUP_TITLES: Record<Entry["group"], string> = {
  source: "Source",
  calls: "Calls",
  control: "Control",
  data: "Data",
  types: "Types",
  across: "Across graphs",
  search: "Search and Cypher",
  navigator: "The navigator",
};

const escaped = (text: string): string => text.replace(/[\\*<]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, "\\$&");
const linkTo = (title: string): string => `[${title}](#${title.replace(" ", "-")})`;

function meaning({ means, useWhen, proves, doesNotProve }: Term): string[] {
  return [means, "", `- Use when: ${useWhen}`, `- Proves: ${proves}`, `- Does not prove: ${doesNotProve}`].map(escaped);
}

function parameterLines({ parameters }: Entry): string[] {
  const lines = Object.entries(parameters).map(([name, parameter]) => {
    const type =
      parameter.type === "choice" ? parameter.choices.map((one) => `\`${one}\``).join(" or ") : parameter.type;
    const fallback = "default" in parameter ? `default \`${parameter.default}\`` : "optional";
    return `  - \`${name}\` (${type}, ${parameter.required ? "required" : fallback}): ${escaped(parameter.about)}`;
  });
  return lines.length > 0 ? ["- Arguments:", ...lines] : [];
}

export function referenceText(): string {
  const { capabilities, actions, nodeKinds, edgeOps, planes } = catalogue();
  const operations = [...capabilities, ...actions];
  const groups = Object.entries(GROUP_TITLES).map(([group, title]) => ({
    title,
    entries: operations.filter((entry) => entry.group === group),
  }));
  const terms = Object.entries({ "Node kinds": nodeKinds, "Edge ops": edgeOps, Planes: planes });
  return [
    "# Capabilities",
    "",
    "<!-- Made from the catalogue by `npm run docs:capabilities`. Edit the definitions in packages/agent. -->",
    "",
    "What each question and each word of the graph means. [The agent interface](agent.md) says how to ask.",
    "",
    ...groups.map(({ title, entries }) => `- ${title}: ${entries.map(({ name }) => linkTo(name)).join(", ")}`),
    `- The graph: ${terms.map(([title]) => linkTo(title.toLowerCase())).join(", ")}`,
    "",
    ...groups.flatMap(({ title, entries }) => [
      `## ${title}`,
      "",
      ...entries.flatMap((entry) => [`### ${entry.name}`, "", ...meaning(entry), ...parameterLines(entry), ""]),
    ]),
    ...terms.flatMap(([title, own]) => [
      `## ${title}`,
      "",
      ...own.flatMap((term) => [`### ${term.name}`, "", ...meaning(term), ""]),
    ]),
  ].join("\n");
}
