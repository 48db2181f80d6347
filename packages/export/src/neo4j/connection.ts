/** A checked connection to one database, whose errors are fit to show and never hold the password. */
import { DtgError } from "@dtg/core";
import type { Driver, ManagedTransaction, Session } from "neo4j-driver";
import { type Login, type Neo4jLogin, resolveLogin } from "./login.ts";
import { ANSWER_SECONDS, probe } from "./probe.ts";

/** Long enough for a cluster to elect a leader or a server to restart. The pauses double from one second. */
const RETRY_SECONDS = 30;
/** The server repeats a value that it rejects, however long. */
const LONGEST_DETAIL = 500;

export type Parameters = Readonly<Record<string, unknown>>;
/** Runs one statement. Whatever comes from a user goes in `parameters`. Integers come back as numbers. */
export type Run = <Row = unknown>(cypher: string, parameters?: Parameters) => Promise<Row[]>;

export interface ConnectOptions extends Neo4jLogin {
  /** Rejects what is under way with its reason, and rolls back a transaction that has not begun to commit. */
  readonly signal?: AbortSignal;
  /** How long a transaction is tried again after a transient error or a lost connection. By default 30. */
  readonly retrySeconds?: number;
}

/** An error that the server or the driver gave. */
export class Neo4jFailure extends DtgError {
  constructor(
    /** Such as `Neo.ClientError.Security.Unauthorized`. */
    readonly status: string,
    message: string,
  ) {
    super("output", message);
  }
}

/** Runs one transaction at a time. Each sees what those before it wrote, in a cluster too. */
export class Connection {
  private readonly session: Session;

  private constructor(
    private readonly driver: Driver,
    private readonly login: Login,
    private readonly signal?: AbortSignal,
  ) {
    this.session = driver.session({ database: login.database });
  }

  /** Rejects at once, with no retries, unless the server answers, takes the password and has the database. */
  static async open(options: ConnectOptions): Promise<Connection> {
    const { signal, retrySeconds = RETRY_SECONDS } = options;
    if (!(retrySeconds >= 0)) throw new DtgError("usage", "retrySeconds must be a number, 0 or more");
    const login = resolveLogin(options);
    await probe(login, signal);
    const { default: neo4j } = await import("neo4j-driver");
    const auth = login.password === undefined ? undefined : neo4j.auth.basic(login.user, login.password);
    const driver = neo4j.driver(login.address + login.query, auth, {
      connectionTimeout: ANSWER_SECONDS * 1000,
      maxTransactionRetryTime: retrySeconds * 1000,
      disableAutoCommitRetries: true,
      disableLosslessIntegers: true,
      telemetryDisabled: true,
    });
    const connection = new Connection(driver, login, signal);
    try {
      await connection.guarded(async () => await connection.session.run("RETURN 1"));
    } catch (error) {
      await connection.close();
      throw error;
    }
    return connection;
  }

  /** One transaction, in which the server refuses writes. `work` may be run again. */
  read<T>(work: (run: Run) => Promise<T>): Promise<T> {
    return this.guarded(() => this.session.executeRead((transaction) => this.within(transaction, work)));
  }

  /** The first rows of one statement, tried once. The server refuses writes, and ends it after `seconds`. */
  readFirst(
    cypher: string,
    parameters: Parameters,
    { rows, seconds }: { rows: number; seconds: number },
  ): Promise<Record<string, unknown>[]> {
    return this.guarded(async () => {
      const session = this.driver.session({ database: this.login.database, defaultAccessMode: "READ" });
      try {
        const found: Record<string, unknown>[] = [];
        for await (const record of session.run(cypher, parameters, { timeout: seconds * 1000 })) {
          if (found.push(record.toObject()) >= rows) break;
        }
        return found;
      } finally {
        await session.close();
      }
    });
  }

  /** One transaction. `work` may be run again, even after a commit, if the answer to that was lost. */
  write<T>(work: (run: Run) => Promise<T>): Promise<T> {
    return this.guarded(() => this.session.executeWrite((transaction) => this.within(transaction, work)));
  }

  async close(): Promise<void> {
    await this.driver.close();
  }

  private async within<T>(transaction: ManagedTransaction, work: (run: Run) => Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    const result = await work(async <Row>(cypher: string, parameters?: Parameters) => {
      const { records } = await transaction.run(cypher, parameters);
      return records.map((record) => record.toObject() as Row);
    });
    this.signal?.throwIfAborted();
    return result;
  }

  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this;
    signal?.throwIfAborted();
    let abort = () => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        abort = () => reject(signal?.reason);
        signal?.addEventListener("abort", abort);
        work().then(resolve, (error: unknown) => reject(explained(error, this.login)));
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }
}

export async function withConnection<T>(options: ConnectOptions, use: (to: Connection) => Promise<T>): Promise<T> {
  const connection = await Connection.open(options);
  try {
    return await use(connection);
  } finally {
    await connection.close();
  }
}

/** The driver's error is not kept as a cause, since nothing says what it may hold. */
function explained(error: unknown, { address, password, database }: Login): unknown {
  if (!(error instanceof Error) || error.name !== "Neo4jError") return error;
  const status = "code" in error ? String(error.code) : "";
  const masked = password === undefined ? error.message : error.message.replaceAll(password, "***");
  const detail = masked.length > LONGEST_DETAIL ? `${masked.slice(0, LONGEST_DETAIL)}…` : masked;
  const failure = (message: string) => new Neo4jFailure(status, `Neo4j at ${address} ${message}`);
  switch (status.replace(/.*\./, "")) {
    case "Unauthorized":
      return failure(
        password === undefined ? "needs a password: set NEO4J_PASSWORD" : "refused the user name or the password",
      );
    case "AuthenticationRateLimit":
      return failure("has locked the user out for a while, after too many wrong passwords");
    case "CredentialsExpired":
      return failure("wants the user's password changed before anything else");
    case "DatabaseNotFound":
      return failure(database === undefined ? "has no default database" : `has no database named ${database}`);
    case "ServiceUnavailable":
    case "SessionExpired":
      return failure(`is out of reach, or the connection was lost: ${detail.replace(/ Known routing table.*/s, "")}`);
    default:
      return failure(`reported: ${detail}`);
  }
}
