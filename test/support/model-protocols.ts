/** The three providers' wire formats for text, as a server sees them: what it accepts, and what it sends. */
import type { IncomingHttpHeaders } from "node:http";
import { Ajv, type SchemaObject } from "ajv";

export type ProtocolName = "openai" | "anthropic" | "gemini";

export interface Asked {
  readonly model: string;
  readonly system: string;
  readonly messages: readonly { readonly role: "user" | "assistant"; readonly text: string }[];
  readonly maxOutputTokens?: number;
}

export interface Said {
  readonly text: string;
  /** `refusal` is the model's own, and `blocked` a filter's. */
  readonly stop?: "end" | "length" | "refusal" | "blocked";
  readonly thoughts?: string;
  /** `null` leaves the counts out. By default a token is four characters. */
  readonly usage?: { readonly input: number; readonly output: number } | null;
}

interface Protocol {
  readonly path: RegExp;
  key(headers: IncomingHttpHeaders): string | undefined;
  /** Throws if the request breaks a rule. */
  read(body: unknown, headers: IncomingHttpHeaders, path: string): Asked;
  reply(said: Said, model: string): object;
  error(status: number, message: string): object;
}

const ajv = new Ajv();
const TEXT = { type: "string" };
const FILLED = { type: "string", pattern: "\\S" };
const COUNT = { type: "integer", minimum: 1 };
const SAMPLING = { temperature: { type: "number" }, top_p: { type: "number" }, stream: { const: false } };

const object = (required: object, optional: object = {}) => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
  additionalProperties: false,
});
const list = (items: object) => ({ type: "array", items, minItems: 1 });
const content = (text: object) => ({ anyOf: [text, list(object({ type: { const: "text" }, text }))] });

function checked<T>(schema: SchemaObject, body: unknown): T {
  if (ajv.validate<T>(schema, body)) return body;
  throw new Error(`${ajv.errorsText()} ${JSON.stringify(ajv.errors?.[0].params)}`);
}

type Content = string | { text: string }[];
const textOf = (parts: Content = "") => (typeof parts === "string" ? parts : parts.map(({ text }) => text).join(""));
const bearer = ({ authorization }: IncomingHttpHeaders) => /^Bearer (.+)/.exec(authorization ?? "")?.[1];

/** The order that every provider, and every chat template of a local model, accepts. */
function turns(messages: readonly { role: string; content: Content }[], other = "assistant"): Asked["messages"] {
  if (messages.length % 2 === 0 || messages.some(({ role }, index) => role !== (index % 2 ? other : "user")))
    throw new Error(`roles must alternate between user and ${other}, and begin and end with user`);
  return messages.map(({ role, content }) => ({ role: role === "user" ? role : "assistant", text: textOf(content) }));
}

interface ChatBody {
  model: string;
  system?: Content;
  messages: { role: string; content: Content }[];
  max_tokens?: number;
  max_completion_tokens?: number;
}

const OPENAI_REQUEST = object(
  { model: FILLED, messages: list(object({ role: TEXT, content: content(TEXT) })) },
  { ...SAMPLING, max_tokens: COUNT, max_completion_tokens: COUNT },
);

const openai: Protocol = {
  path: /^\/v1\/chat\/completions$/,
  key: bearer,
  read(body) {
    const { model, messages, max_tokens, max_completion_tokens } = checked<ChatBody>(OPENAI_REQUEST, body);
    if (max_tokens && max_completion_tokens) throw new Error("max_tokens and max_completion_tokens are both set");
    const system = ["system", "developer"].includes(messages[0].role) ? messages[0] : undefined;
    const maxOutputTokens = max_tokens ?? max_completion_tokens;
    return { model, system: textOf(system?.content), messages: turns(messages.slice(system ? 1 : 0)), maxOutputTokens };
  },
  reply({ text, stop = "end", thoughts, usage }, model) {
    const words = stop === "refusal" ? { content: null, refusal: text } : { content: text, refusal: null };
    const finish_reason = { end: "stop", length: "length", refusal: "stop", blocked: "content_filter" }[stop];
    const message = { role: "assistant", ...words, reasoning_content: thoughts };
    return {
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 1,
      model,
      choices: [{ index: 0, message, logprobs: null, finish_reason }],
      ...(usage && {
        usage: {
          prompt_tokens: usage.input,
          completion_tokens: usage.output,
          total_tokens: usage.input + usage.output,
        },
      }),
    };
  },
  error(status, message) {
    const code = { 401: "invalid_api_key", 429: "rate_limit_exceeded" }[status] ?? null;
    return { error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code } };
  },
};

const ANTHROPIC_VERSIONS = ["2023-06-01", "2026-10-21"];
const ANTHROPIC_REQUEST = object(
  { model: FILLED, max_tokens: COUNT, messages: list(object({ role: TEXT, content: content(FILLED) })) },
  { ...SAMPLING, system: content(FILLED) },
);
const ANTHROPIC_ERRORS: Readonly<Record<number, string>> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const anthropic: Protocol = {
  path: /^\/v1\/messages$/,
  key: (headers) => headers["x-api-key"]?.toString() ?? bearer(headers),
  read(body, headers) {
    if (!ANTHROPIC_VERSIONS.includes(`${headers["anthropic-version"]}`))
      throw new Error("anthropic-version is missing or unknown");
    const { model, system, messages, max_tokens } = checked<ChatBody>(ANTHROPIC_REQUEST, body);
    return { model, system: textOf(system), messages: turns(messages), maxOutputTokens: max_tokens };
  },
  reply: ({ text, stop = "end", thoughts, usage }, model) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(thoughts ? [{ type: "thinking", thinking: thoughts, signature: "c2lnbmVk" }] : []),
      ...(text ? [{ type: "text", text, citations: null }] : []),
    ],
    stop_reason: { end: "end_turn", length: "max_tokens", refusal: "refusal", blocked: "refusal" }[stop],
    stop_sequence: null,
    // The field is required, so a server that does not count sends zeros.
    usage: { input_tokens: usage?.input ?? 0, output_tokens: usage?.output ?? 0 },
  }),
  error: (status, message) => ({
    type: "error",
    error: { type: ANTHROPIC_ERRORS[status] ?? "api_error", message },
    request_id: "req_1",
  }),
};

interface GeminiBody {
  contents: { role: string; parts: Content }[];
  systemInstruction?: { parts: Content };
  generationConfig?: { maxOutputTokens?: number };
}

const PARTS = { parts: list(object({ text: FILLED })) };
const GEMINI_PATH = /^\/v1beta\/models\/([^/:]+):generateContent$/;
const GEMINI_REQUEST = object(
  { contents: list(object({ role: TEXT, ...PARTS })) },
  {
    systemInstruction: object(PARTS, { role: TEXT }),
    generationConfig: object({}, { maxOutputTokens: COUNT, temperature: SAMPLING.temperature }),
  },
);
const GEMINI_ERRORS: Readonly<Record<number, string>> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
  504: "DEADLINE_EXCEEDED",
};

const gemini: Protocol = {
  path: GEMINI_PATH,
  key: (headers) => headers["x-goog-api-key"]?.toString(),
  read(body, _, path) {
    const { contents, systemInstruction, generationConfig } = checked<GeminiBody>(GEMINI_REQUEST, body);
    const messages = contents.map(({ role, parts }) => ({ role, content: parts }));
    return {
      model: path.replace(GEMINI_PATH, "$1"),
      system: textOf(systemInstruction?.parts),
      messages: turns(messages, "model"),
      maxOutputTokens: generationConfig?.maxOutputTokens,
    };
  },
  reply({ text, stop = "end", thoughts, usage }, model) {
    const usageMetadata = usage
      ? {
          promptTokenCount: usage.input,
          candidatesTokenCount: usage.output,
          totalTokenCount: usage.input + usage.output,
        }
      : undefined;
    const rest = { usageMetadata, modelVersion: model, responseId: "1" };
    if (stop === "blocked") return { promptFeedback: { blockReason: "PROHIBITED_CONTENT" }, ...rest };
    const parts = [...(thoughts ? [{ text: thoughts, thought: true }] : []), ...(text ? [{ text }] : [])];
    const finishReason = { end: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[stop];
    const content = { role: "model", ...(parts.length > 0 && { parts }) };
    return { candidates: [{ content, finishReason, index: 0 }], ...rest };
  },
  error: (code, message) => ({ error: { code, message, status: GEMINI_ERRORS[code] ?? "INTERNAL" } }),
};

export const PROTOCOLS: Readonly<Record<ProtocolName, Protocol>> = { openai, anthropic, gemini };
export const PROTOCOL_NAMES = Object.keys(PROTOCOLS) as ProtocolName[];
