import { type Answer, type CypherOptions, cypherCapability } from "@dtg/agent";
import { answer } from "../../src/ask/ask.ts";
import type { Project } from "../../src/program/program.ts";

export interface Asker {
  ask(query: string, more?: object): Promise<Answer>;
  /** The text of each row. */
  rows(query: string, more?: object): Promise<string[]>;
  close(): Promise<void>;
}

export function askerOf(graph: Project, options: CypherOptions): Asker {
  const cypher = cypherCapability(options);
  const ask: Asker["ask"] = (query, more) => answer(graph, cypher, { query, ...more }, { tokens: 1_000_000 });
  const rows: Asker["rows"] = async (query, more) =>
    (await ask(query, more)).items.filter(({ warning }) => !warning).map(({ text }) => text);
  return { ask, rows, close: cypher.close };
}

/** Queries that must never reach a database. Those that name a file name one in `folder`. */
export const forbidden = (folder: string): string[] => [
  "CREATE (:State {id: 'x'}) RETURN 1",
  "MATCH (s:State) SET s.name = 'x' RETURN s",
  "MATCH (s:State) REMOVE s.name RETURN s",
  "MATCH (s:State) DETACH DELETE s",
  "MERGE (s:State {id: 'x'}) RETURN s",
  "MATCH (s:State) FOREACH (x IN [1] | DELETE s) RETURN 1",
  "RETURN 1 AS a UNION MATCH (s:State) DELETE s RETURN 1 AS a",
  "CALL { CALL { MATCH (s:State) DELETE s } RETURN 1 AS a } RETURN a",
  "MATCH (s:State) WHERE EXISTS { MATCH (t:State) SET t.name = '' RETURN t } RETURN s",
  "RETURN 1; MATCH (s:State) DELETE s",
  "RETURN 1 // comment\r; MATCH (s:State) DELETE s",
  "DROP TABLE CALLS",
  "ALTER TABLE State DROP name",
  "CREATE INDEX mine FOR (s:State) ON (s.line)",
  "CREATE MACRO one() AS 1",
  "SHOW USERS",
  "USE system MATCH (n) RETURN n",
  "CHECKPOINT",
  "BEGIN TRANSACTION",
  "PROFILE MATCH (s:State) RETURN s",
  `LOAD CSV FROM 'file://${folder}/private.csv' AS line RETURN line`,
  `LOAD FROM '${folder}/private.csv' RETURN *`,
  `MATCH (s:State) WITH s LOAD FROM '${folder}/private.csv' RETURN *`,
  `COPY (MATCH (s:State) RETURN s.name) TO '${folder}/out.csv'`,
  `EXPORT DATABASE '${folder}/out'`,
  `ATTACH '${folder}/other' AS other (dbtype kuzu)`,
  `LOAD EXTENSION '${folder}/extension'`,
  "CALL show_tables() RETURN *",
  "CALL db.labels() YIELD label RETURN label",
  "CALL threads=1",
  "RETURN nextval('sequence')",
  "RETURN `apoc`.`cypher`.runFirstColumnSingle('RETURN 1', {})",
  "MATCH (s:$('DtgProject')) RETURN s",
  "MATCH (s:State) WHERE s.line = 1SET RETURN s",
  "MATCH (`s\\u0060) DELETE s //`) RETURN 1",
  "MATCH (s:State)\u2014[:TRANSFORMS]\u2014>(t) RETURN t",
  "RETURN 1 /* never closed",
  "RETURN 'never closed",
  "RETURN 1\0",
  "MATCH (s:State)",
  "// nothing",
];
