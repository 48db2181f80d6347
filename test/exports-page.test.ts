/** docs/exports.md says what the databases hold, and its queries give the right answers. */
import {
  ENGINE_NAMES,
  ENGINES,
  NODE_TABLES,
  PROPERTY_GRAPH_VERSION,
  type Properties,
  RELATIONSHIP_TABLES,
} from "@dtg/export";
import { expect, test } from "vitest";
import { documentedQueries, EXPORTS_PAGE, PHOTOS } from "./support/cypher.ts";
import { databaseOf, reading, valuesOf } from "./support/databases.ts";
import { graphOf } from "./support/graphs.ts";

const PLACE = ["file", "line", "col", "endLine", "endCol"];
const TABLES = Object.entries({ ...NODE_TABLES, ...RELATIONSHIP_TABLES });

/** The cells of the page's table that has those headings. */
function tableOnPage(...headings: string[]): string[][] | undefined {
  const cellsOf = (line: string) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
  const tables = EXPORTS_PAGE.split("\n\n").map((block) => block.trim().split("\n").map(cellsOf));
  return tables.find(([first]) => first.join() === headings.join())?.slice(2);
}

test("the page lists every table", () => {
  expect(EXPORTS_PAGE).toContain(`version ${PROPERTY_GRAPH_VERSION} of the schema`);
  expect(tableOnPage("Table", "Joins", "Place", "Meaning")).toEqual(
    TABLES.map(([name, table]) => {
      const { file }: Properties = table.properties;
      const joins = "from" in table ? `\`${table.from}\` → \`${table.to}\`` : "";
      return [`\`${name}\``, joins, file ? `yes${file.nullable ? "?" : ""}` : "", table.meaning];
    }),
  );
});

test("the page lists every property", () => {
  const rowsOf = (heading: string, properties: Properties, ofPlace: boolean) =>
    Object.entries(properties)
      .filter(([name]) => PLACE.includes(name) === ofPlace)
      .map(([name, { type, nullable, holds }], row) => [
        row ? "" : heading,
        `\`${name}\``,
        type + (nullable ? "?" : ""),
        holds,
      ]);
  expect(tableOnPage("Table", "Property", "Type", "Holds")).toEqual([
    ...rowsOf("_place_", NODE_TABLES.State.properties, true),
    ...TABLES.flatMap(([name, { properties }]) => rowsOf(`\`${name}\``, properties, false)),
  ]);
});

test.for(ENGINE_NAMES)("the ten queries give their answers on %s", async (engine) => {
  const database = await reading(await databaseOf(await graphOf(PHOTOS), engine));
  const queries = documentedQueries(ENGINES[engine].title);
  expect(queries).toHaveLength(10);
  for (const { title, cypher, answer } of queries) expect.soft(await valuesOf(database, cypher), title).toEqual(answer);
});

test("flow rules out the path that the third query finds", async () => {
  const graph = await graphOf(PHOTOS);
  const verdictFor = (name: string) => graph.flow({ from: `param:caption.${name}`, to: "caption.shown" }).verdict;
  expect(["secret", "title"].map(verdictFor)).toEqual(["none", "found"]);
});
