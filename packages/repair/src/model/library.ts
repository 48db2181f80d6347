/** One request through the AI SDK, which is an optional install and is loaded only here. */
import { pathToFileURL } from "node:url";
import type * as Anthropic from "@ai-sdk/anthropic";
import type * as Google from "@ai-sdk/google";
import type * as Compatible from "@ai-sdk/openai-compatible";
import { DtgError } from "@dtg/sdk";
import { locatePackages } from "@dtg/sdk/agent";
import type * as Ai from "ai";
import type { Endpoint, Provider } from "./endpoint.ts";
import { type Failure, failureOf } from "./failures.ts";
import type { Prompt, Reply } from "./model.ts";
import { limitAfter, type ReplyLimit } from "./reply-limit.ts";
import { type HttpReply, post } from "./transport.ts";

/** As peers these have any version, or npm would not install dtg in a project that uses another. */
const CORE = "ai@6";
const ADAPTERS: Readonly<Record<Provider, string>> = {
  openai: "@ai-sdk/openai-compatible@2",
  anthropic: "@ai-sdk/anthropic@3",
  gemini: "@ai-sdk/google@3",
};

/** Only one of the three is loaded. */
type Adapter = typeof Compatible & typeof Anthropic & typeof Google;
export type Send = (prompt: Prompt, signal: AbortSignal) => Promise<Reply | Failure>;

/** The SDK would print its warnings, on standard output too. */
const QUIET: Ai.LanguageModelMiddleware = {
  specificationVersion: "v3",
  wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
};

/** What local servers leave of a model's reasoning before its answer. */
const THOUGHTS = /^\s*<think>.*?(<\/think>\s*|$)/s;

/** Anthropic documents this value, and the SDK's schema rejects it. Within a JSON string the quotes would be escaped. */
const NO_CITATIONS = /"citations":\s*null/g;

/** Always an object, since the SDK takes a model's name to mean its own gateway. */
function languageModel(adapter: Adapter, endpoint: Endpoint, fetch: typeof globalThis.fetch, limit: ReplyLimit) {
  const { provider, model, url, key } = endpoint;
  // Given no key at all, the SDK would look for one in this process's environment.
  const settings = { baseURL: url.origin + url.pathname, apiKey: key?.value ?? "", fetch };
  switch (provider) {
    case "openai":
      return adapter.createOpenAICompatible({
        ...settings,
        name: provider,
        transformRequestBody: ({ max_tokens, ...rest }) => ({ ...rest, [limit.field]: max_tokens }),
      })(model);
    case "anthropic": {
      const bearer = key?.variable === "ANTHROPIC_AUTH_TOKEN" && { apiKey: undefined, authToken: key.value };
      return adapter.createAnthropic({ ...settings, ...bearer })(model);
    }
    case "gemini":
      return adapter.createGoogleGenerativeAI(settings)(model);
  }
}

/** Providers reject a message that is blank, or has half of a surrogate pair. */
function sendable(text: string): string {
  return text.trim() === "" ? "(nothing)" : Buffer.from(text).toString();
}

async function generate(ai: typeof Ai, model: ReturnType<typeof languageModel>, prompt: Prompt, signal: AbortSignal) {
  const { text, finishReason, rawFinishReason, usage } = await ai.generateText({
    model: ai.wrapLanguageModel({ model, middleware: QUIET }),
    system: prompt.system ? sendable(prompt.system) : undefined,
    messages: prompt.messages.map(({ role, text }) => ({ role, content: sendable(text) })),
    maxOutputTokens: prompt.maxOutputTokens,
    maxRetries: 0,
    abortSignal: signal,
  });
  if (finishReason === "content-filter") return { fault: "refused", detail: text || `${rawFinishReason}` } as const;
  const isCut = finishReason === "length";
  if (text === "" && !isCut && finishReason !== "stop")
    return { fault: "malformed", detail: `no text, and ${rawFinishReason ?? "no reason"} for stopping` } as const;
  // No prompt is free, so a count of zero means that the server does not count.
  const counts = usage.inputTokens ? { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens } : {};
  return { text: text.replace(THOUGHTS, ""), isCut, ...counts };
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

async function load(provider: Provider): Promise<[typeof Ai, Adapter]> {
  const releases = [CORE, ADAPTERS[provider]];
  const [core, adapter] = locatePackages(`a model of the ${provider} kind`, releases);
  try {
    return [await import(pathToFileURL(core).href), await import(pathToFileURL(adapter).href)];
  } catch (error) {
    throw new DtgError("input", `${releases.join(" and ")} are installed but do not load: ${reasonOf(error)}`);
  }
}

export async function connect(endpoint: Endpoint): Promise<Send> {
  const [ai, adapter] = await load(endpoint.provider);
  let field: ReplyLimit["field"] = endpoint.isOfficial ? "max_completion_tokens" : "max_tokens";
  let mostTokens = Infinity;

  return async (prompt, signal) => {
    let reply: HttpReply | undefined;
    const fetch: typeof globalThis.fetch = async (url, init = {}) => {
      reply = await post(endpoint.url, new URL(String(url)).pathname.replace(/^\/+/, "/"), init);
      return new Response(reply.body.replace(NO_CITATIONS, '"citations":[]'), { status: reply.status });
    };
    const limit = { field, tokens: Math.min(prompt.maxOutputTokens, mostTokens) };
    try {
      const model = languageModel(adapter, endpoint, fetch, limit);
      return await generate(ai, model, { ...prompt, maxOutputTokens: limit.tokens }, signal);
    } catch (error) {
      if (!reply) return { fault: "unreachable", detail: reasonOf(error) };
      const failure = failureOf(reply);
      const next = limitAfter(failure, limit);
      if (!next) return failure;
      field = next.field;
      if (next.tokens < limit.tokens) mostTokens = next.tokens;
      return { ...failure, isMended: true };
    }
  };
}
