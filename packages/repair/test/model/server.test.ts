/** The scripted server's own checks, on which the other tests rely. */
import { expect, onTestFinished, test } from "vitest";
import { SERVER_KEY, startModelServer } from "../../../../test/support/model-server.ts";

const USER = { role: "user", content: "Hello." };
const ASSISTANT = { role: "assistant", content: "Hello." };
const GOOD = {
  openai: {
    path: "/v1/chat/completions",
    headers: { authorization: `Bearer ${SERVER_KEY}` },
    body: { model: "m", messages: [USER] },
  },
  anthropic: {
    path: "/v1/messages",
    headers: { "x-api-key": SERVER_KEY, "anthropic-version": "2023-06-01" },
    body: { model: "m", max_tokens: 1, messages: [USER] },
  },
  gemini: {
    path: "/v1beta/models/m:generateContent",
    headers: { "x-goog-api-key": SERVER_KEY },
    body: { contents: [{ role: "user", parts: [{ text: "Hello." }] }] },
  },
};

test.each<[keyof typeof GOOD, { path?: string; headers?: object; body?: object }, string]>([
  ["openai", { path: "/v1/completions" }, "no route"],
  ["openai", { headers: { "x-api-key": SERVER_KEY } }, "API key not valid"],
  ["openai", { body: { model: undefined } }, "required property 'model'"],
  ["openai", { body: { system: "Be brief." } }, "additional properties"],
  ["openai", { body: { max_tokens: 1, max_completion_tokens: 1 } }, "both set"],
  ["openai", { body: { messages: [USER, USER, USER] } }, "alternate"],
  ["anthropic", { headers: { "x-api-key": SERVER_KEY } }, "anthropic-version"],
  ["anthropic", { body: { max_tokens: undefined } }, "required property 'max_tokens'"],
  ["anthropic", { body: { messages: [USER, ASSISTANT] } }, "alternate"],
  ["anthropic", { body: { messages: [{ role: "user", content: " " }] } }, "must match pattern"],
  ["gemini", { headers: { authorization: `Bearer ${SERVER_KEY}` } }, "API key not valid"],
  ["gemini", { body: { generationConfig: { max_tokens: 1 } } }, "additional properties"],
  ["gemini", { body: { contents: [{ role: "system", parts: [{ text: "a" }] }] } }, "alternate"],
])("%s turns away %j", async (protocol, change, reason) => {
  const server = await startModelServer(() => "Yes.");
  onTestFinished(server.close);
  const good = GOOD[protocol];
  const isTaken = async ({ path = good.path, headers = good.headers, body }: typeof change) => {
    const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
    return (await fetch(server.origin + path, { ...init, body: JSON.stringify({ ...good.body, ...body }) })).ok;
  };
  expect([await isTaken({}), await isTaken(change)]).toEqual([true, false]);
  expect(server.rejections).toEqual([expect.stringContaining(reason)]);
});
