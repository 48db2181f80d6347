/**
 * How exports lie in a Neo4j database that holds other things too.
 *
 * Every node of ours has a private label, such as `DtgState`, and the id of its export in `dtgExport`. Constraints and
 * deletions concern only those. The nodes of a project's *current* export also have their public label, `State`. One
 * `DtgProject` node for each project names its current export, the *draft* being written, and the *stale* ones that are
 * still to be removed.
 */
import { DtgError } from "@dtg/core";
import { NODE_LABELS, NODE_TABLES, type NodeLabel } from "../property-graph/schema.ts";

/** Well within what an index of Neo4j's can hold. */
const LONGEST_PROJECT_NAME = 1000;

export const privateLabel = (label: NodeLabel) => `Dtg${label}`;

/** Each does nothing if it has been run before. */
export const SCHEMA_STATEMENTS: readonly string[] = [
  "CREATE CONSTRAINT dtg_project IF NOT EXISTS FOR (p:DtgProject) REQUIRE p.name IS UNIQUE",
  ...NODE_LABELS.flatMap((label) => {
    const prefix = `dtg_${label.toLowerCase()}`;
    return [
      `CREATE CONSTRAINT ${prefix}_key IF NOT EXISTS FOR (n:${privateLabel(label)}) REQUIRE (n.dtgExport, n.id) IS UNIQUE`,
      ...["id", ...NODE_TABLES[label].indexed].map(
        (property) => `CREATE INDEX ${prefix}_${property} IF NOT EXISTS FOR (n:${label}) ON (n.${property})`,
      ),
    ];
  }),
];

export function checkProjectName(project: unknown): void {
  if (typeof project !== "string" || project === "" || project.length > LONGEST_PROJECT_NAME) {
    throw new DtgError("usage", `the project needs a name of 1 to ${LONGEST_PROJECT_NAME} characters`);
  }
}
