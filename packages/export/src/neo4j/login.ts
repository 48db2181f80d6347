/** Which server, and as whom: from options, then the URI, then the usual variables. No error here repeats its input. */
import { DtgError } from "@dtg/core";

const DEFAULT_USER = "neo4j";
const DEFAULT_PORT = 7687;
/** The user and password reach to the last `@`, since people do not escape passwords. */
const URI = /^((?:bolt|neo4j)(?:\+s|\+ssc)?):\/\/(?:(.*)@)?([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?\/?(\?.*)?$/is;

export interface Neo4jLogin {
  /** Such as `neo4j://localhost:7687`. By default `NEO4J_URI`. */
  readonly uri?: string;
  /** By default the one in the URI, `NEO4J_USERNAME`, `NEO4J_USER`, the one in `NEO4J_AUTH`, or `neo4j`. */
  readonly user?: string;
  /** By default the one in the URI, `NEO4J_PASSWORD`, or the one in `NEO4J_AUTH`. */
  readonly password?: string;
  /** By default `NEO4J_DATABASE`, or the user's home database. */
  readonly database?: string;
}

export interface Login {
  readonly scheme: string;
  readonly host: string;
  readonly port: number;
  /** Scheme, host and port: all of the URI that may be shown. */
  readonly address: string;
  /** The routing context, with its `?`, or empty. */
  readonly query: string;
  readonly user: string;
  readonly password?: string;
  readonly database?: string;
}

function splitAt(text: string | undefined, separator: string): (string | undefined)[] {
  const at = text?.indexOf(separator) ?? -1;
  return at < 0 ? [text] : [text?.slice(0, at), text?.slice(at + 1)];
}

function unescaped(text: string | undefined): string | undefined {
  try {
    return text && decodeURIComponent(text);
  } catch {
    // A bare `%` shows that it was never escaped.
    return text;
  }
}

/** A variable that is set but empty counts as unset. */
const firstOf = (...values: (string | undefined)[]) => values.find((value) => value);

export function resolveLogin(given: Neo4jLogin, env: NodeJS.ProcessEnv = process.env): Login {
  for (const name of ["uri", "user", "password", "database"] as const) {
    if (typeof (given[name] ?? "") !== "string") throw new DtgError("usage", `the Neo4j ${name} must be a string`);
  }
  // An empty URI is a script's unset variable, and must not send the graph to another server.
  const uri = given.uri ?? env.NEO4J_URI;
  if (!uri) throw new DtgError("usage", "no Neo4j server is named: give its URI (--uri), or set NEO4J_URI");
  const [, schemeText, credentials, host, portText, query = ""] = URI.exec(uri.trim()) ?? [];
  const port = Number(portText ?? DEFAULT_PORT);
  if (host === undefined || port < 1 || port > 65_535) {
    const schemes = "the scheme is neo4j or bolt, with +s or +ssc for TLS";
    throw new DtgError("usage", `the Neo4j URI must have the form neo4j://HOST:PORT, where ${schemes}`);
  }
  const scheme = schemeText.toLowerCase();
  if (query !== "" && (scheme.startsWith("bolt") || !/^\?\w+=[^&=]+(&\w+=[^&=]+)*$/.test(query))) {
    throw new DtgError("usage", "only a routing context, ?KEY=VALUE after a neo4j:// URI, may follow the port");
  }
  const [uriUser, uriPassword] = splitAt(credentials, ":").map(unescaped);
  const [authUser, authPassword] = env.NEO4J_AUTH?.includes("/") ? splitAt(env.NEO4J_AUTH, "/") : [];
  return {
    scheme,
    host: host.replace(/^\[|\]$/g, ""),
    port,
    address: `${scheme}://${host}:${port}`,
    query,
    user: firstOf(given.user, uriUser, env.NEO4J_USERNAME, env.NEO4J_USER, authUser) ?? DEFAULT_USER,
    password: firstOf(given.password, uriPassword, env.NEO4J_PASSWORD, authPassword),
    database: firstOf(given.database, env.NEO4J_DATABASE),
  };
}
