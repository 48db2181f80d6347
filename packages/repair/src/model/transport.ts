/**
 * Carries the provider library's requests. Node's `fetch` would give up on a reply after five minutes whatever the timeout,
 * which a local model may need, and would follow a redirect to another host with the key in its headers.
 */
import { request as http, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { gunzipSync } from "node:zlib";
import { basicCredentials } from "./keys.ts";

/** Many times the longest reply of any model. It bounds the memory that a broken server can take. */
const MAX_REPLY_BYTES = 16 * 2 ** 20;

export interface HttpReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

async function textOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is longer than ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const isCompressed = response.headers["content-encoding"] === "gzip" && size > 0;
  return (isCompressed ? gunzipSync(bytes, { maxOutputLength: MAX_REPLY_BYTES }) : bytes).toString();
}

/** Posts to `path` on the server of `base`, with the query and the password of `base`. */
export async function post(base: URL, path: string, init: RequestInit): Promise<HttpReply> {
  const url = new URL(`${base.origin}${path}${base.search}`);
  // The library sends an empty key where there is none.
  const headers = Object.fromEntries([...new Headers(init.headers)].filter(([, value]) => value !== ""));
  const credentials = basicCredentials(base);
  if (credentials) headers.authorization = `Basic ${credentials}`;
  // Without this header a server may choose any encoding.
  headers["accept-encoding"] = "gzip";
  // A connection that was kept over a test run has often been closed by the server.
  headers.connection = "close";
  const send = url.protocol === "https:" ? https : http;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    send(url, { method: "POST", headers, signal: init.signal ?? undefined }, resolve)
      .on("error", reject)
      .end(init.body);
  });
  return { status: response.statusCode ?? 0, headers: response.headers, body: await textOf(response) };
}
