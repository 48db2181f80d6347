import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createSecureServer, globalAgent } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../../test/support/folders.ts";
import { PROTOCOLS } from "../../../../test/support/model-protocols.ts";
import { describeNeeding } from "../../../../test/support/requirements.ts";
import { openModel } from "../../src/model/open.ts";

const YES = JSON.stringify(PROTOCOLS.openai.reply({ text: "Yes." }, "local"));

function answering(body: string | Buffer, headers = {}): RequestListener {
  return (request, response) => request.resume().on("end", () => response.writeHead(200, headers).end(body));
}

async function ask(scheme: string, server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = await openModel({ model: "local", baseUrl, retries: 0, env: {} });
  const reply = await model.complete({ system: "", messages: [{ role: "user", text: "Well?" }], maxOutputTokens: 9 });
  return reply.text;
}

const compressing = (text: string) => createServer(answering(gzipSync(text), { "content-encoding": "gzip" }));

test("a compressed reply is read", async () => {
  expect(await ask("http", compressing(YES))).toBe("Yes.");
});

test("an overlong reply is refused, compressed or not", async () => {
  const padded = YES + " ".repeat(2 ** 24);
  for (const server of [createServer(answering(padded)), compressing(padded)])
    await expect(ask("http", server)).rejects.toThrow("than 16777216 bytes");
});

test("https to a server that speaks http gets a hint", async () => {
  await expect(ask("https", createServer(answering(YES)))).rejects.toThrow("it may speak only http");
});

describeNeeding(["openssl"], "https", () => {
  test("a server is reached only if its certificate is trusted", async () => {
    const cwd = folderWith({});
    const subject = "-subj /CN=local -addext subjectAltName=IP:127.0.0.1";
    const request = `req -x509 -newkey rsa:2048 -nodes -keyout key -out cert ${subject}`;
    execFileSync("openssl", request.split(" "), { cwd, stdio: "pipe" });
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
    const server = () => createSecureServer({ key, cert }, answering(YES));
    await expect(ask("https", server())).rejects.toThrow(/NODE_EXTRA_CA_CERTS.*self.signed certificate/);

    globalAgent.options.ca = cert;
    onTestFinished(() => void delete globalAgent.options.ca);
    expect(await ask("https", server())).toBe("Yes.");
  });
});
