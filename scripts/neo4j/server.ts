/** A throwaway Neo4j Community server: on loopback, with a random password, and its data in a scratch folder. */
import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import neo4j from "neo4j-driver";
import { problemWith } from "../programs.ts";
import { neo4jClassPath, runToEnd } from "./jars.ts";

const LOOPBACK = "127.0.0.1";

export interface ServerOptions {
  /** As Java's `-Xmx` takes it. */
  readonly heap?: string;
  /** Halves the time that Java takes to start, and slows long work. */
  readonly quickStart?: boolean;
  /** A `neo4j-csv` export to start with. Its own `import.sh` and `finish.cypher` are run. */
  readonly csvFolder?: string;
  /** Told as each step begins. */
  readonly onStep?: (step: "import" | "start" | "finish") => void;
}

export interface Neo4jServer {
  readonly login: { readonly uri: string; readonly user: string; readonly password: string; readonly database: string };
  readonly port: number;
  /** Ends the server and removes its data. */
  stop(): Promise<void>;
}

/** A loopback port on which nothing listened a moment ago. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function configuration(port: number): string {
  const settings = {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    "server.bolt.enabled": true,
    "server.bolt.listen_address": `${LOOPBACK}:${port}`,
    "server.bolt.advertised_address": `${LOOPBACK}:${port}`,
    "dbms.routing.enabled": false,
    "server.http.enabled": false,
    "server.https.enabled": false,
    "dbms.security.auth_enabled": true,
    // Tests give wrong passwords on purpose, which would lock the others out.
    "dbms.security.auth_max_failed_attempts": 0,
    // The server reports to nobody, and `LOAD CSV` reaches neither a file nor a host.
    "dbms.usage_report.enabled": false,
    "server.bolt.telemetry.enabled": false,
    "client.allow_telemetry": false,
    "dbms.security.allow_csv_import_from_file_urls": false,
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    "server.memory.pagecache.size": "512m",
    "db.tx_log.preallocate": false,
    "db.tx_log.rotation.retention_policy": "keep_none",
  };
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}\n`)
    .join("");
}

/** Maven has the classes of `neo4j-admin`, but not the script that starts them. */
function launcher(args: readonly string[]): string {
  return `#!/bin/sh\nexec java ${args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`).join(" ")} "$@"\n`;
}

/** As `cypher-shell -f` does: each statement commits for itself. */
async function runScript({ uri, user, password }: Neo4jServer["login"], file: string): Promise<void> {
  const driver = neo4j.driver(uri, neo4j.auth.basic(user, password));
  try {
    const session = driver.session();
    for (const statement of readFileSync(file, "utf8").split(";\n")) if (statement !== "") await session.run(statement);
  } finally {
    await driver.close();
  }
}

function started(server: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk: Buffer) => {
      log = (log + chunk).slice(-8000);
      if (/INFO +Started\./.test(log)) resolve();
    };
    server.stdout?.on("data", read);
    server.stderr?.on("data", read);
    server.on("error", reject).on("close", () => reject(new Error(`Neo4j did not start:\n${log}`)));
  });
}

export async function startNeo4j(options: ServerOptions = {}): Promise<Neo4jServer> {
  const { heap = "512m", quickStart, csvFolder, onStep } = options;
  const problem = problemWith("java");
  if (problem) throw new Error(`cannot start Neo4j: ${problem}`);
  const java = [`-Xmx${heap}`, "-XX:+UseParallelGC", "-Dfile.encoding=UTF-8", "-cp", await neo4jClassPath()];
  if (quickStart) java.unshift("-XX:TieredStopAtLevel=1");

  const home = mkdtempSync(join(tmpdir(), "dtg-neo4j-"));
  const conf = join(home, "conf");
  const env = { ...process.env, NEO4J_HOME: home, NEO4J_CONF: conf, PATH: `${home}${delimiter}${process.env.PATH}` };
  let server: ChildProcess | undefined;
  // The data is thrown away, so there is no use in waiting for a clean shutdown.
  const discard = () => {
    server?.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const stop = async () => {
    process.off("exit", discard);
    if (server?.kill("SIGKILL")) await once(server, "close");
    discard();
  };
  process.once("exit", discard);

  try {
    mkdirSync(conf);
    writeFileSync(join(conf, "neo4j.conf"), "");
    const password = randomBytes(16).toString("hex");
    writeFileSync(join(home, "neo4j-admin"), launcher([...java, "org.neo4j.cli.AdminTool"]), { mode: 0o755 });
    await runToEnd("neo4j-admin", ["dbms", "set-initial-password", password], { cwd: home, env });
    if (csvFolder !== undefined) {
      onStep?.("import");
      await runToEnd("sh", [resolve(csvFolder, "import.sh")], { env });
    }
    onStep?.("start");
    const port = await freePort();
    writeFileSync(join(conf, "neo4j.conf"), configuration(port));
    const main = ["org.neo4j.server.CommunityEntryPoint", `--home-dir=${home}`, `--config-dir=${conf}`];
    server = spawn("java", [...java, ...main, "--console-mode"], { cwd: home, env, stdio: ["ignore", "pipe", "pipe"] });
    await started(server);
    const login = { uri: `bolt://${LOOPBACK}:${port}`, user: "neo4j", password, database: "neo4j" };
    if (csvFolder !== undefined) {
      onStep?.("finish");
      await runScript(login, join(csvFolder, "finish.cypher"));
    }
    return { login, port, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
