/** A model server on loopback that follows a script. It tests the machinery around a model, and says nothing of any model. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { type Asked, PROTOCOL_NAMES, PROTOCOLS, type ProtocolName, type Said } from "./model-protocols.ts";

export interface ModelRequest extends Asked {
  readonly protocol: ProtocolName;
  /** The system prompt and all messages, for a script to search. */
  readonly text: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: unknown;
}

export type Step =
  | string
  | Said
  /** An error in the protocol's own form, or else `body` as it is. */
  | {
      readonly status: number;
      readonly message?: string;
      readonly body?: string | object;
      readonly headers?: Readonly<Record<string, string>>;
    }
  /** No reply; a connection that is closed before the reply; one that is closed, or falls silent, in the middle of it. */
  | { readonly fault: "hang" | "drop" | "cut" | "stall" };

export type Script = readonly Step[] | ((request: ModelRequest, index: number) => Step | Promise<Step>);

export interface ModelServer {
  /** With no path. */
  readonly origin: string;
  /** Those that kept to the rules, and so reached the script. */
  readonly requests: readonly ModelRequest[];
  /** Why the others were turned away. */
  readonly rejections: readonly string[];
  /** What `openModel` needs to reach this server. `env` alone also leads there. */
  options(protocol?: ProtocolName): { model: string; baseUrl: string; env: Record<string, string> };
  close(): Promise<void>;
}

export const SERVER_KEY = "sk-scripted-4f9a1c7e2b8d";

const SETTINGS = {
  openai: { key: "OPENAI_API_KEY", url: "OPENAI_BASE_URL", path: "/v1" },
  anthropic: { key: "ANTHROPIC_API_KEY", url: "ANTHROPIC_BASE_URL", path: "" },
  gemini: { key: "GEMINI_API_KEY", url: "GOOGLE_GEMINI_BASE_URL", path: "" },
};

function sendJson(response: ServerResponse, status: number, body: string | object, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

function perform(step: Exclude<Step, string>, request: ModelRequest, response: ServerResponse): void {
  const { reply, error } = PROTOCOLS[request.protocol];
  if ("status" in step) {
    sendJson(response, step.status, step.body ?? error(step.status, step.message ?? "scripted fault"), step.headers);
  } else if ("text" in step) {
    const usage = { input: Math.ceil(request.text.length / 4), output: Math.ceil(step.text.length / 4) };
    sendJson(response, 200, reply({ usage, ...step }, request.model));
  } else if (step.fault === "drop") {
    response.destroy();
  } else if (step.fault !== "hang") {
    response.writeHead(200, { "content-type": "application/json" });
    response.write('{"id":', () => step.fault === "cut" && response.destroy());
  }
}

/** With `key: null` it asks for none, as a local server does. */
export async function startModelServer(
  script: Script,
  { key = SERVER_KEY }: { key?: string | null } = {},
): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const rejections: string[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = "" } = incoming;
    const [path] = url.split("?");
    const protocol = PROTOCOL_NAMES.find((name) => PROTOCOLS[name].path.test(path));
    const rules = PROTOCOLS[protocol ?? "openai"];
    const reject = (status: number, message: string) => {
      rejections.push(message);
      sendJson(response, status, rules.error(status, message));
    };
    try {
      const sent = await readText(incoming);
      if (!protocol || method !== "POST") return reject(404, `no route for ${method} ${path}`);
      if (key !== null && rules.key(headers) !== key)
        return reject(protocol === "gemini" ? 400 : 401, `API key not valid: ${rules.key(headers)}`);
      if (!headers["content-type"]?.startsWith("application/json")) return reject(400, "the body must be JSON");
      const body: unknown = JSON.parse(sent);
      const asked = rules.read(body, headers, path);
      const text = [asked.system, ...asked.messages.map((message) => message.text)].join("\n");
      if (/\p{Surrogate}/u.test(text)) return reject(400, "the body has half of a surrogate pair");
      const request = { ...asked, protocol, text, url, headers, body };
      const index = requests.push(request) - 1;
      const step = typeof script === "function" ? await script(request, index) : script[index];
      if (step === undefined) return reject(400, "the script has ended");
      perform(typeof step === "string" ? { text: step } : step, request, response);
    } catch (error) {
      reject(400, String(error));
    }
  }

  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    requests,
    rejections,
    options(protocol = "openai") {
      const names = SETTINGS[protocol];
      const baseUrl = origin + names.path;
      const env = { [names.url]: baseUrl, ...(key !== null && { [names.key]: key }) };
      return { model: `${protocol}/scripted`, baseUrl, env };
    },
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
