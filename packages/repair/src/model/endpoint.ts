/** From a model's name and the environment to where requests go. Nothing is sent or loaded here. */
import { DtgError } from "@dtg/sdk";
import { type Environment, VARIABLES } from "./keys.ts";

export type Provider = keyof typeof VARIABLES;

export interface Endpoint {
  readonly provider: Provider;
  /** The model's name as the provider knows it. */
  readonly model: string;
  /** Up to the API's version. It may have a password and a query, so only its origin is shown. */
  readonly url: URL;
  /** Whether the provider itself answers, and not a server that speaks its protocol. */
  readonly isOfficial: boolean;
  readonly key?: { readonly variable: string; readonly value: string };
}

const OFFICIAL_URLS: Readonly<Record<Provider, string>> = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  gemini: "https://generativelanguage.googleapis.com/v1beta",
};

function isProvider(name: string): name is Provider {
  return Object.hasOwn(VARIABLES, name);
}

function splitName(name: string, hasServer: boolean): [Provider, string] {
  const [prefix, ...rest] = name.split("/");
  const [provider, model] = isProvider(prefix) ? [prefix, rest.join("/")] : [hasServer && ("openai" as const), name];
  if (provider && /^[^\p{Cc}]+$/u.test(model)) return [provider, model];
  throw new DtgError(
    "usage",
    `${JSON.stringify(name)} names no model: write openai/NAME, anthropic/NAME or gemini/NAME, or give a server's base URL`,
  );
}

/** Anthropic's and Google's own clients take a base URL without the API's version, and OpenAI's takes one with it. */
function versionedPath(provider: Provider, path: string): string {
  switch (provider) {
    case "openai":
      return path.replace(/\/chat\/completions$/, "");
    case "anthropic":
      return `${path.replace(/\/v1(\/messages)?$/, "")}/v1`;
    case "gemini":
      return /\/v1(alpha|beta)?$/.test(path) ? path : `${path}/v1beta`;
  }
}

function parseUrl(provider: Provider, text: string, source: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text is not repeated, since a key in it could not be found and hidden.
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw new DtgError("usage", `${source} must be an http or https URL, such as http://localhost:8080/v1`);
  url.pathname = versionedPath(provider, url.pathname.replace(/\/+$/, ""));
  return url;
}

function keyOf(provider: Provider, env: Environment): Endpoint["key"] {
  for (const variable of VARIABLES[provider].keys) {
    const value = env[variable]?.trim();
    if (!value) continue;
    if (/[^ -~]/.test(value)) throw new DtgError("usage", `${variable} holds a character that no key has`);
    return { variable, value };
  }
  return undefined;
}

export function endpointOf(name: string, baseUrl: string | undefined, env: Environment): Endpoint {
  const [provider, model] = splitName(name.trim(), baseUrl !== undefined || Boolean(env[VARIABLES.openai.url]));
  const variables = VARIABLES[provider];
  const source = baseUrl === undefined ? variables.url : "the base URL";
  const url = parseUrl(provider, baseUrl ?? (env[variables.url] || OFFICIAL_URLS[provider]), source);
  const isOfficial = url.host === new URL(OFFICIAL_URLS[provider]).host;
  const key = keyOf(provider, env);
  if (isOfficial && !key) throw new DtgError("usage", `${name} needs a key: set ${variables.keys.join(" or ")}`);
  return { provider, model, url, isOfficial, key };
}
