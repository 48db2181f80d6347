import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const COMMAND = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A developer's own server must never be reached, nor their password used. */
export function forgetNeo4jVariables(): void {
  for (const name of Object.keys(process.env)) if (name.startsWith("NEO4J_")) delete process.env[name];
}

/** Starts `dtg export`. It does not block, since the test's own servers must go on answering. */
export function startExport(args: readonly string[], variables: Readonly<Record<string, string>> = {}) {
  const child = spawn(process.execPath, [COMMAND, "export", ...args], { env: { ...process.env, ...variables } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
  );
  return { child, ended };
}

/** A loopback server that lasts as long as the current test. Gives its URI, and a way to end it sooner. */
export async function listening(onConnection: (socket: Socket) => void) {
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    onConnection(socket);
  }).listen(0, "127.0.0.1");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  await once(server, "listening");
  return { uri: `bolt://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}
