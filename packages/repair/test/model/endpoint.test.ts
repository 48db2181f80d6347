/** Nothing here sends a request. */
import { expect, test } from "vitest";
import { endpointOf } from "../../src/model/endpoint.ts";
import { type Environment, KEY_VARIABLES, redact } from "../../src/model/keys.ts";

const KEYS = { OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: "a", GEMINI_API_KEY: "g" };
const LOCAL = "http://127.0.0.1:8080";

test.each([
  ["openai/m", "https://api.openai.com/v1", "o"],
  ["anthropic/m", "https://api.anthropic.com/v1", "a"],
  ["gemini/m", "https://generativelanguage.googleapis.com/v1beta", "g"],
])("%s goes to its provider with its own key, and needs one", (name, href, key) => {
  const { url, ...rest } = endpointOf(name, undefined, KEYS);
  expect([url.href, rest]).toMatchObject([href, { model: "m", isOfficial: true, key: { value: key } }]);
  expect(() => endpointOf(name, undefined, {})).toThrow(/needs a key: set .*_API_KEY/);
});

test.each([
  ["openai/m", "/v1/", "/v1"],
  ["openai/m", "/api/v4/chat/completions", "/api/v4"],
  ["anthropic/m", "", "/v1"],
  ["anthropic/m", "/proxy/v1/", "/proxy/v1"],
  ["gemini/m", "/", "/v1beta"],
  ["gemini/m", "/v1", "/v1"],
])("%s with the path %j asks under %s", (name, path, expected) => {
  expect(endpointOf(name, LOCAL + path, {}).url.href).toBe(LOCAL + expected);
});

test.each([
  ["llama3:8b", "llama3:8b"],
  ["Qwen/Qwen3", "Qwen/Qwen3"],
  ["constructor/x", "constructor/x"],
  ["openai/anthropic/claude", "anthropic/claude"],
])("with a base URL, %s is the server's %s", (name, model) => {
  const expected = { provider: "openai", model, isOfficial: false };
  expect(endpointOf(name, LOCAL, {})).toMatchObject(expected);
  expect(endpointOf(name, undefined, { OPENAI_BASE_URL: LOCAL })).toMatchObject(expected);
});

test("the option goes over the variable, and each provider reads its own", () => {
  const env = { ANTHROPIC_BASE_URL: `${LOCAL}/a`, GOOGLE_GEMINI_BASE_URL: `${LOCAL}/g` };
  const paths = [
    endpointOf("anthropic/m", LOCAL, env),
    endpointOf("anthropic/m", undefined, env),
    endpointOf("gemini/m", undefined, env),
  ];
  expect(paths.map(({ url }) => url.pathname)).toEqual(["/v1", "/a/v1", "/g/v1beta"]);
});

test.each<[string, string | undefined, Environment, string]>([
  ["gpt", undefined, KEYS, '"gpt" names no model'],
  ["meta/llama", undefined, KEYS, '"meta/llama" names no model'],
  ["openai/", LOCAL, KEYS, '"openai/" names no model'],
  ["", LOCAL, KEYS, '"" names no model'],
  ["openai/m", "", KEYS, "the base URL must be an http or https URL"],
  ["openai/m", undefined, { OPENAI_BASE_URL: "me:secret@localhost" }, "OPENAI_BASE_URL must be an http"],
  ["openai/m", LOCAL, { OPENAI_API_KEY: "secret\nmore" }, "OPENAI_API_KEY holds a character"],
])("%j at %j with %j is refused", (name, baseUrl, env, message) => {
  expect(() => endpointOf(name, baseUrl, env)).toThrow(message);
  expect(() => endpointOf(name, baseUrl, env)).not.toThrow("secret");
});

test.each(KEY_VARIABLES)("a key in %s is hidden in each of its forms", (name) => {
  const key = 'a/b"c+d-1234';
  const value = name.endsWith("URL") ? `${LOCAL}/v1?api-version=2024-10-21&key=${encodeURIComponent(key)}` : `${key}\n`;
  const text = `${key} ${encodeURIComponent(key)} ${JSON.stringify(key)} 2024-10-21`;
  expect(redact(text, { [name]: value })).toBe('[key] [key] "[key]" 2024-10-21');
});

test.each(["EMPTY", "placeholder"])("the stand-in %s is left in code", (key) => {
  expect(redact(`${key} = ()`, { OPENAI_API_KEY: key })).toBe(`${key} = ()`);
});
