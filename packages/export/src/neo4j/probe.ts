/**
 * Asks whether an address speaks Bolt, before the driver is given it. The driver reports every failure to reach a
 * `neo4j://` address alike, and never lets go of a server that accepts a connection and then says nothing.
 */
import { connect, isIP } from "node:net";
import { connect as connectTls } from "node:tls";
import { getSystemErrorMap } from "node:util";
import { DtgError } from "@dtg/core";
import type { Login } from "./login.ts";

/** Enough for a server across the world, and little enough that a wrong address is soon known. */
export const ANSWER_SECONDS = 10;
/** Bolt's magic number, then the versions offered: 5.0 to 5.8, 4.2 to 4.4, and two empty places. */
const HANDSHAKE = Buffer.from("6060b017" + "00080805" + "00020404" + "00000000" + "00000000", "hex");

function problemWithAnswer(answer: Buffer): string | undefined {
  if (answer[0] === 0 && answer[1] === 0) return undefined;
  return answer.toString("latin1").startsWith("HTTP")
    ? `it speaks HTTP, not Bolt; Neo4j's Bolt port is usually 7687`
    : "what answers there is not Neo4j";
}

function describe(error: NodeJS.ErrnoException): string {
  // A name with several addresses fails once for each.
  if (error instanceof AggregateError) return describe(error.errors[0]);
  if (error.code === "ECONNREFUSED") return "nothing listens there; is the server running?";
  if (error.syscall === "getaddrinfo") return "the host's name was not found";
  if (error.code?.includes("SELF_SIGNED")) return "its certificate is self-signed, which only +ssc accepts";
  if (error.code === "ECONNRESET" || error.code?.startsWith("ERR_SSL")) return HUNG_UP;
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}

const HUNG_UP = "it broke off the connection, so it is not Neo4j, or the URI is wrong about TLS (+s)";

export async function probe({ scheme, host, port, address }: Login, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const socket = scheme.includes("+")
    ? connectTls({ host, port, servername: isIP(host) ? undefined : host, rejectUnauthorized: scheme.endsWith("+s") })
    : connect({ host, port });
  const abandon = () => socket.destroy();
  signal?.addEventListener("abort", abandon);
  let timer: NodeJS.Timeout | undefined;
  const problem = await new Promise<string | undefined>((resolve) => {
    let answer = Buffer.alloc(0);
    timer = setTimeout(resolve, ANSWER_SECONDS * 1000, `no answer came in ${ANSWER_SECONDS} seconds`);
    socket.on("error", (error) => resolve(describe(error))).on("close", () => resolve(HUNG_UP));
    socket.on("data", (chunk: Buffer) => {
      answer = Buffer.concat([answer, chunk]);
      if (answer.length >= 4) resolve(problemWithAnswer(answer));
    });
    socket.write(HANDSHAKE);
  });
  clearTimeout(timer);
  signal?.removeEventListener("abort", abandon);
  abandon();
  signal?.throwIfAborted();
  if (problem) throw new DtgError("output", `cannot reach Neo4j at ${address}: ${problem}`);
}
