/** A throwaway Neo4j Community server: on loopback, with a random password, and its data in a scratch folder. */
import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { problemWith } from "../programs.ts";
import { neo4jClassPath, runToEnd } from "./jars.ts";

const LOOPBACK = "127.0.0.1";

export interface ServerOptions {
  /** As Java's `-Xmx` takes it. */
  readonly heap?: string;
  /** Halves the time that Java takes to start, and slows long work. */
  readonly quickStart?: boolean;
  /** Runs before the server starts, which is when `neo4j-admin database import` must. */
  readonly prepare?: (admin: (args: readonly string[], cwd: string) => Promise<string>) => Promise<unknown>;
}

export interface Neo4jServer {
  readonly login: { readonly uri: string; readonly user: string; readonly password: string };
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

export async function startNeo4j({ heap = "512m", quickStart, prepare }: ServerOptions = {}): Promise<Neo4jServer> {
  const problem = problemWith("java");
  if (problem) throw new Error(`cannot start Neo4j: ${problem}`);
  const java = [`-Xmx${heap}`, "-XX:+UseParallelGC", "-Dfile.encoding=UTF-8", "-cp", await neo4jClassPath()];
  if (quickStart) java.unshift("-XX:TieredStopAtLevel=1");

  const home = mkdtempSync(join(tmpdir(), "dtg-neo4j-"));
  const conf = join(home, "conf");
  const env = { ...process.env, NEO4J_HOME: home, NEO4J_CONF: conf };
  const admin = (args: readonly string[], cwd: string) =>
    runToEnd("java", [...java, "org.neo4j.cli.AdminTool", ...args], { cwd, env });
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
    await admin(["dbms", "set-initial-password", password], home);
    await prepare?.(admin);
    const port = await freePort();
    writeFileSync(join(conf, "neo4j.conf"), configuration(port));
    const main = ["org.neo4j.server.CommunityEntryPoint", `--home-dir=${home}`, `--config-dir=${conf}`];
    server = spawn("java", [...java, ...main, "--console-mode"], { cwd: home, env, stdio: ["ignore", "pipe", "pipe"] });
    await started(server);
    return { login: { uri: `bolt://${LOOPBACK}:${port}`, user: "neo4j", password }, port, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
