import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PROTOCOL_NAMES, type ProtocolName } from "../../../../test/support/model-protocols.ts";
import { type Script, SERVER_KEY, type Step, startModelServer } from "../../../../test/support/model-server.ts";
import { ModelError, type ModelFault, type Prompt } from "../../src/model/model.ts";
import { type ModelOptions, openModel } from "../../src/model/open.ts";

const PROMPT: Prompt = {
  system: "Be brief.",
  messages: [
    { role: "user", text: "Größe?" },
    { role: "assistant", text: "Of what?" },
    { role: "user", text: "Of 🐍." },
  ],
  maxOutputTokens: 77,
};
const AT_ONCE = { "retry-after": "0" };

async function serve(script: Script, key?: null) {
  const server = await startModelServer(script, { key });
  onTestFinished(server.close);
  return server;
}

async function ask(options: ModelOptions, prompt: Partial<Prompt> = {}) {
  return (await openModel(options)).complete({ ...PROMPT, ...prompt });
}

async function failure(options: ModelOptions): Promise<ModelError> {
  const outcome = await ask(options).catch((error: unknown) => error);
  if (outcome instanceof ModelError) return outcome;
  throw new Error(`no ModelError, but ${inspect(outcome)}`);
}

describe.each(PROTOCOL_NAMES)("%s", (protocol) => {
  test("a conversation arrives whole, and the reply has its counts and none of the thoughts", async () => {
    const printed = [vi.spyOn(console, "warn"), vi.spyOn(console, "info")];
    const server = await serve([{ text: "Long.", thoughts: "Hm.", usage: { input: 11, output: 3 } }]);
    const reply = await ask(server.options(protocol));
    expect(reply).toEqual({ text: "Long.", isCut: false, inputTokens: 11, outputTokens: 3, requests: 1 });
    expect(server.requests).toMatchObject([{ protocol, model: "scripted", ...PROMPT }]);
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });

  test("a server that wants no key is sent none, whatever this process has", async () => {
    for (const name of ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"])
      vi.stubEnv(name, SERVER_KEY);
    onTestFinished(() => void vi.unstubAllEnvs());
    const server = await serve([{ text: "Yes.", usage: null }], null);
    expect(await ask(server.options(protocol))).toEqual({ text: "Yes.", isCut: false, requests: 1 });
    expect(Object.keys(server.requests[0].headers).join()).not.toMatch(/key|authorization/);
  });

  test("a reply that was all thought is empty and cut", async () => {
    const server = await serve([{ text: "", stop: "length" }]);
    expect(await ask(server.options(protocol))).toMatchObject({ text: "", isCut: true });
  });

  test("blank messages and broken characters are made fit to send", async () => {
    const server = await serve(["Yes."]);
    const messages = PROMPT.messages.map(({ role }) => ({ role, text: role === "user" ? "a\ud83d" : " " }));
    await ask(server.options(protocol), { system: "", messages });
    expect(server.requests[0].text).toBe("\na\ufffd\n(nothing)\na\ufffd");
  });

  test.each<[Step, ModelFault]>([
    [{ status: 429, headers: AT_ONCE }, "rate-limit"],
    [{ status: 500, headers: AT_ONCE }, "unreachable"],
    [{ status: 529, headers: AT_ONCE }, "unreachable"],
    [{ status: 504, headers: AT_ONCE }, "timeout"],
    [{ status: 200, body: "<html>", headers: AT_ONCE }, "malformed"],
    [{ status: 200, body: "", headers: AT_ONCE }, "malformed"],
    [{ status: 200, body: {} }, "malformed"],
    [{ fault: "drop" }, "unreachable"],
    [{ fault: "cut" }, "unreachable"],
  ])("%j is repeated, and then reported as %s", async (step, fault) => {
    const server = await serve([step, "Yes.", step, step]);
    const options = { ...server.options(protocol), retries: 1 };
    expect(await ask(options)).toMatchObject({ text: "Yes.", requests: 2 });
    expect(await failure(options)).toMatchObject({ fault, requests: 2 });
    expect(server.requests).toHaveLength(4);
  });

  test.each(["hang", "stall"] as const)("a server that does %s times out", async (fault) => {
    const server = await serve(() => ({ fault }));
    const error = await failure({ ...server.options(protocol), timeout: 0.1, retries: 1 });
    expect(error.message).toBe(`scripted at ${server.origin} timed out (2 requests): no reply in 0.1 s`);
  });

  test.each(["refusal", "blocked"] as const)("a %s is not repeated", async (stop) => {
    const server = await serve([{ text: "No.", stop }]);
    expect(await failure(server.options(protocol))).toMatchObject({ fault: "refused", requests: 1 });
  });

  test("a wrong key is named by its variable, though the server echoes it", async () => {
    const server = await startModelServer([], { key: "another" });
    onTestFinished(server.close);
    const env = { OPENAI_API_KEY: SERVER_KEY, ANTHROPIC_API_KEY: SERVER_KEY, GEMINI_API_KEY: SERVER_KEY };
    const error = await failure({ ...server.options(protocol), env });
    expect(error).toMatchObject({ fault: "credentials", requests: 1 });
    expect(error.message).toContain(`check ${protocol.toUpperCase()}_API_KEY): API key not valid: [key]`);
    expect(inspect(error)).not.toContain(SERVER_KEY);
  });

  test("a key and a password in the URL are sent, and not shown", async () => {
    const server = await serve(
      ({ url, headers }) => ({ status: 400, message: `${url} ${headers.authorization}` }),
      null,
    );
    const options = server.options(protocol);
    const baseUrl = `${options.baseUrl.replace("//", "//me:pass%40word1@")}/?api-key=in%2Fthe-query`;
    const { message } = await failure({ ...options, baseUrl });
    expect(message).toMatch(/\?api-key=\[key] Basic \[key]$/);
    expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("me:pass@word1")}`);
  });
});

const geminiLimit = (quotaId: string, retryDelay: string) => ({
  error: { message: "You exceeded your current quota", details: [{ violations: [{ quotaId }] }, { retryDelay }] },
});

test.each<[ProtocolName, number, string | object, ModelFault]>([
  ["openai", 429, { error: { message: "Pay.", code: "insufficient_quota" } }, "quota"],
  ["anthropic", 400, "Your credit balance is too low to access the Anthropic API.", "quota"],
  ["gemini", 429, geminiLimit("GenerateRequestsPerDayPerProjectPerModel", "0s"), "quota"],
  ["gemini", 429, geminiLimit("GenerateRequestsPerMinutePerProjectPerModel", "900s"), "rate-limit"],
  ["openai", 400, { error: { message: "Shorten it.", code: "context_length_exceeded" } }, "too-long"],
  ["openai", 400, "the request exceeds the available context size", "too-long"],
  ["openai", 429, "Request too large for a model on tokens per min (TPM)", "too-long"],
  ["anthropic", 400, "prompt is too long: 9 tokens > 8 maximum", "too-long"],
  ["gemini", 400, "The input token count (9) exceeds the maximum number of tokens allowed (8).", "too-long"],
  ["openai", 400, { error: { message: "Filtered.", code: "content_filter" } }, "refused"],
  ["openai", 400, "The decoder prompt (length 9) is longer than the maximum model length of 8.", "too-long"],
  ["openai", 400, "This model's maximum prompt length is 8 but the request contains 9 tokens.", "too-long"],
  ["openai", 400, "Please reduce the length of the messages or completion.", "too-long"],
  ["openai", 400, "Your request exceeded model token limit: 8", "too-long"],
  ["openai", 422, "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8.", "too-long"],
  ["anthropic", 429, "You have reached your API usage limits: the month's threshold is crossed.", "quota"],
  ["anthropic", 400, "Output blocked by content filtering policy", "refused"],
  ["openai", 403, "The model requires moderation. Your input was flagged for violence.", "refused"],
  ["openai", 403, "The project has no access to this model.", "credentials"],
  ["openai", 200, { error: { message: "No credit.", code: 402 } }, "quota"],
  ["anthropic", 404, "model: scripted", "rejected"],
])("%s's %d %j is %s at once", async (protocol, status, said, fault) => {
  const server = await serve([typeof said === "string" ? { status, message: said } : { status, body: said }]);
  expect(await failure(server.options(protocol))).toMatchObject({ fault, requests: 1 });
});

test.each<Record<string, string>>([
  { "retry-after": "3600" },
  { "retry-after-ms": "3600000", "retry-after": "0" },
  { "retry-after": new Date(Date.now() + 7_200_000).toUTCString() },
])("a wait as long as %j is reported and not sat out", async (headers) => {
  const server = await serve([{ status: 429, headers }]);
  expect((await failure(server.options())).message).toMatch(/HTTP 429; it asks for a wait of \d{4} s/);
});

test.each<Step>([{ fault: "hang" }, { status: 429, headers: { "retry-after": "100" } }])(
  "the signal ends the wait after %j, with its own reason",
  async (step) => {
    const stop = new AbortController();
    const server = await serve(() => {
      setTimeout(() => stop.abort("enough"), 200);
      return step;
    });
    await expect(ask(server.options(), { signal: stop.signal })).rejects.toBe("enough");
    expect(server.requests).toHaveLength(1);
  },
);

test("a server gets max_tokens until it asks for max_completion_tokens", async () => {
  const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  const server = await serve([{ status: 400, message }, "Yes.", { status: 400, message }]);
  const model = await openModel({ ...server.options(), retries: 0 });
  expect(await model.complete(PROMPT)).toMatchObject({ text: "Yes.", requests: 2 });
  await expect(model.complete(PROMPT)).rejects.toMatchObject({ fault: "rejected", requests: 1 });
  const [old, renamed] = [{ max_tokens: 77 }, { max_completion_tokens: 77 }];
  expect(server.requests.map(({ body }) => body)).toMatchObject([old, renamed, renamed]);
});

test.each<[ProtocolName, string]>([
  ["openai", "max_tokens is too large: 9. This model supports at most 4096 completion tokens."],
  ["openai", "Invalid max_tokens value, the valid range of max_tokens is [1, 4096]"],
  ["anthropic", "max_tokens: 9 > 4096, which is the maximum allowed number of output tokens for scripted"],
  ["gemini", "It has a maxOutputTokens value of 9 but the supported range is from 1 (inclusive) to 4097 (exclusive)."],
])("%s's %j lowers the limit from then on", async (protocol, message) => {
  const server = await serve(({ maxOutputTokens = 0 }) => (maxOutputTokens > 4096 ? { status: 400, message } : "Yes."));
  const model = await openModel({ ...server.options(protocol), retries: 0 });
  for (const maxOutputTokens of [12_000, 8192, 77]) await model.complete({ ...PROMPT, maxOutputTokens });
  expect(server.requests.map((request) => request.maxOutputTokens)).toEqual([12_000, 8192, 4096, 4096, 77]);
});

test("a server that takes no limit at all is given up on", async () => {
  const server = await serve(() => ({ status: 400, message: "max_tokens is too large" }));
  const reply = ask(server.options(), { maxOutputTokens: 4096 });
  await expect(reply).rejects.toMatchObject({ fault: "rejected", requests: 3 });
});

test("a misspelt option is refused, and does not leave the default server in force", async () => {
  const server = await serve([]);
  const { baseUrl, ...rest } = server.options();
  const options = { ...rest, baseURL: baseUrl };
  await expect(openModel(options)).rejects.toThrow("openModel has no option baseURL");
});

test("only thoughts that come before the answer are dropped", async () => {
  const server = await serve(["<think>\nHm.\n</think>\n\ntag = '<think>a</think>'"]);
  expect((await ask(server.options())).text).toBe("tag = '<think>a</think>'");
});

test("Anthropic's token goes as a bearer", async () => {
  const server = await serve(["Yes."]);
  await ask({ ...server.options("anthropic"), env: { ANTHROPIC_AUTH_TOKEN: SERVER_KEY } });
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${SERVER_KEY}`);
});

test("a key is in neither the prompt nor the reply", async () => {
  const server = await serve([`It is ${SERVER_KEY}.`]);
  const reply = await ask(server.options(), { system: SERVER_KEY, messages: [{ role: "user", text: SERVER_KEY }] });
  expect([server.requests[0].text, reply.text]).toEqual(["[key]\n[key]", "It is [key]."]);
});

test("a server's words become one short line, with no part of a key", async () => {
  const server = await serve([{ status: 400, body: `\u001b[2J\n${SERVER_KEY.repeat(500)}` }]);
  const { message } = await failure(server.options());
  expect(message).toMatch(/\(HTTP 400\): \[2J [[\]key]{296}…$/);
});

test("even a short key is not echoed", async () => {
  const server = await serve([]);
  const { message } = await failure({ ...server.options(), env: { OPENAI_API_KEY: "val" } });
  expect(message).toMatch(/API key not valid: \[key]$/);
});

test("a redirect does not take the key elsewhere", async () => {
  const other = await serve(["Yes."]);
  const server = await serve([{ status: 307, headers: { location: `${other.origin}/v1/messages` } }]);
  expect((await failure(server.options("anthropic"))).message).toContain("redirects are not followed");
  expect([other.requests, other.rejections]).toEqual([[], []]);
});

test("a base URL without its version gets a hint", async () => {
  const server = await serve([]);
  const { message } = await failure({ ...server.options(), baseUrl: server.origin });
  expect(message).toContain("(HTTP 404; most base URLs end in /v1): no route for POST /chat/completions");
});

test.each([{ timeout: 0 }, { timeout: Number.NaN }, { retries: -1 }, { retries: 0.5 }])(
  "%j is refused",
  async (bad) => {
    const server = await serve([]);
    await expect(openModel({ ...server.options(), ...bad })).rejects.toMatchObject({ code: "usage" });
  },
);
