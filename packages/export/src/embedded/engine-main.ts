/** The child process that holds one engine and one database. */
import { createRequire } from "node:module";
import type { Parameters, QueryResult, Reply, Request } from "./protocol.ts";

// The part of the API that both engines share. Their own declarations are absent wherever they are not installed.
interface Closable {
  close(): void | Promise<void>;
}
interface Database extends Closable {
  init(): Promise<void>;
}
interface Statement {
  isSuccess(): boolean;
  getErrorMessage(): string;
}
interface Result extends Closable {
  getColumnNames(): Promise<string[]>;
  getAll(): Promise<QueryResult["rows"]>;
}
interface Connection extends Closable {
  prepare(cypher: string): Promise<Statement>;
  execute(statement: Statement, parameters: Parameters): Promise<Result>;
}
interface Library {
  Database: new (path: string, bufferBytes: number, compress: boolean, readOnly: boolean) => Database;
  Connection: new (database: Database) => Connection;
}

const DEFAULT_BUFFER = 0;
const NOTHING: QueryResult = { columns: [], rows: [] };

let library: Library;
let database: Database;
let connection: Connection;

async function serve(request: Request): Promise<QueryResult> {
  switch (request.kind) {
    case "load":
      library = createRequire(import.meta.url)(request.module);
      return NOTHING;
    case "open":
      database = new library.Database(request.path, DEFAULT_BUFFER, true, request.readOnly);
      await database.init();
      connection = new library.Connection(database);
      return NOTHING;
    case "query":
      return query(request.cypher, request.parameters);
    case "close":
      await connection.close();
      await database.close();
      return NOTHING;
  }
}

/** Always prepared, since that admits only one statement. */
async function query(cypher: string, parameters: Parameters): Promise<QueryResult> {
  const statement = await connection.prepare(cypher);
  if (!statement.isSuccess()) throw new Error(statement.getErrorMessage());
  const result = await connection.execute(statement, parameters);
  try {
    return { columns: await result.getColumnNames(), rows: await result.getAll() };
  } finally {
    await result.close();
  }
}

async function replyTo(request: Request): Promise<Reply> {
  try {
    return { result: await serve(request) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

let previous: Promise<unknown> = Promise.resolve();
process.on("message", (request: Request) => {
  previous = previous.then(async () => process.send?.(await replyTo(request)));
});
// `process.exit` would wait for a query under way.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// A terminal sends Ctrl-C to both processes, and what it means is for the parent to decide.
process.on("SIGINT", () => {});
