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
  hasNext(): boolean;
  getNext(): Promise<QueryResult["rows"][number]>;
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
/** What Node and an idle engine take. */
const OWN_BYTES = 256 * 2 ** 20;
const WATCH_MILLISECONDS = 50;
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
      database = new library.Database(request.path, request.bufferBytes ?? DEFAULT_BUFFER, true, request.readOnly);
      await database.init();
      if (request.bufferBytes !== undefined) watchMemory(2 * request.bufferBytes + OWN_BYTES);
      connection = new library.Connection(database);
      return NOTHING;
    case "query":
      return query(request.cypher, request.parameters, request.mostRows);
    case "close":
      await connection.close();
      await database.close();
      return NOTHING;
  }
}

/** An engine keeps some things outside its buffer pool, such as a constant list, and nothing else bounds those. */
function watchMemory(mostBytes: number): void {
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() <= mostBytes) return;
    clearInterval(watch);
    process.send?.({ error: "out of memory" } satisfies Reply, () => process.kill(process.pid, "SIGKILL"));
  }, WATCH_MILLISECONDS).unref();
}

/** Always prepared, since that admits only one statement. */
async function query(cypher: string, parameters: Parameters, mostRows?: number): Promise<QueryResult> {
  const statement = await connection.prepare(cypher);
  if (!statement.isSuccess()) throw new Error(statement.getErrorMessage());
  const result = await connection.execute(statement, parameters);
  try {
    const columns = await result.getColumnNames();
    if (mostRows === undefined) return { columns, rows: await result.getAll() };
    const rows: QueryResult["rows"] = [];
    while (rows.length < mostRows && result.hasNext()) rows.push(await result.getNext());
    return { columns, rows };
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
