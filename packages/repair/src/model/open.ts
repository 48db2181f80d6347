/** A model behind HTTP, whose requests are repeated within bounds and whose errors are fit to show. */
import { setTimeout as sleep } from "node:timers/promises";
import { DtgError } from "@dtg/sdk";
import { type Check, check, isRecord, required, SECONDS } from "../option-checks.ts";
import { type Endpoint, endpointOf } from "./endpoint.ts";
import type { Failure } from "./failures.ts";
import { redact, VARIABLES, withoutEcho } from "./keys.ts";
import { connect, type Send } from "./library.ts";
import { type Model, ModelError, type ModelFault, type Prompt, type Reply } from "./model.ts";

export interface ModelOptions {
  /** `openai/NAME`, `anthropic/NAME` or `gemini/NAME`. With a base URL, any other name is an OpenAI-compatible server's. */
  readonly model: string;
  /** By default the provider's variable, or else its own host. */
  readonly baseUrl?: string;
  /** Seconds for each request. */
  readonly timeout?: number;
  /** How often a request is repeated after a fault that may pass. */
  readonly retries?: number;
  /** Where keys and base URLs are read, in place of this process's environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** Seconds. A reasoning model, or a local one, can take minutes over a reply. */
const DEFAULT_TIMEOUT = 300;
/** Seconds. A timer holds no more than 2^31 ms. */
const MAX_TIMEOUT = 2_000_000;
/** With the waits below, this outlasts a short overload and reports a dead server within about ten seconds. */
const DEFAULT_RETRIES = 4;
/** Seconds before the first repeat. Each later wait is twice as long. */
const FIRST_WAIT = 0.5;
/** Seconds. Limits by the minute lift within this, and a server that asks for more is not waited for. */
const MAX_WAIT = 120;
/** Characters of a server's own words in an error: enough for any provider's message, and not a whole web page. */
const MAX_DETAIL = 300;

const PASSING: readonly ModelFault[] = ["rate-limit", "timeout", "unreachable", "malformed"];

const SUMMARIES: Readonly<Record<ModelFault, string>> = {
  credentials: "did not accept the credentials",
  quota: "has no quota left",
  rejected: "rejected the request",
  "rate-limit": "is limiting the rate of requests",
  timeout: "timed out",
  unreachable: "is not available",
  malformed: "sent a malformed reply",
  "too-long": "cannot take so long a prompt",
  refused: "refused to answer",
};

function connectionAdvice(detail: string): string | undefined {
  if (/self.signed|issuer certificate|first certificate/.test(detail))
    return "NODE_EXTRA_CA_CERTS names a file of certificates to trust";
  return detail.includes("EPROTO") ? "it may speak only http" : undefined;
}

function advice({ provider, key, url }: Endpoint, failure: Failure): string | undefined {
  const { fault, status, detail, retryAfter = 0 } = failure;
  if (status === undefined) return fault === "unreachable" ? connectionAdvice(detail) : undefined;
  if (fault === "credentials") return key ? `check ${key.variable}` : `set ${VARIABLES[provider].keys.join(" or ")}`;
  if (retryAfter > MAX_WAIT) return `it asks for a wait of ${Math.ceil(retryAfter)} s`;
  if (status >= 300 && status < 400) return "redirects are not followed";
  if (status !== 404) return undefined;
  return url.pathname === "/" ? "most base URLs end in /v1" : "check the model's name and the base URL";
}

function describe(endpoint: Endpoint, failure: Failure, requests: number): string {
  const notes = [failure.status && `HTTP ${failure.status}`, requests > 1 && `${requests} requests`];
  const aside = [...notes, advice(endpoint, failure)].filter(Boolean).join("; ");
  const words = failure.detail.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim();
  const detail = words.length > MAX_DETAIL ? `${words.slice(0, MAX_DETAIL)}…` : words;
  const summary = `${endpoint.model} at ${endpoint.url.origin} ${SUMMARIES[failure.fault]}`;
  return `${summary}${aside && ` (${aside})`}${detail && `: ${detail}`}`;
}

async function sendInTime(send: Send, prompt: Prompt, timeout: number): Promise<Reply | Failure> {
  prompt.signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, timeout * 1000);
  prompt.signal?.addEventListener("abort", abort);
  try {
    const outcome = await send(prompt, stop.signal);
    prompt.signal?.throwIfAborted();
    return "fault" in outcome && stop.signal.aborted
      ? { fault: "timeout", detail: `no reply in ${timeout} s` }
      : outcome;
  } finally {
    clearTimeout(timer);
    prompt.signal?.removeEventListener("abort", abort);
  }
}

/** Seconds. The random part keeps runs that were limited together from returning together. */
function waitAfter({ retryAfter }: Failure, repeats: number): number {
  return retryAfter ?? Math.min(FIRST_WAIT * 2 ** repeats * (1 + Math.random() / 4), MAX_WAIT);
}

const OPTIONS: Record<keyof ModelOptions, Check> = {
  model: required([(value) => typeof value === "string", "a name, such as openai/NAME"]),
  baseUrl: [(value) => typeof value === "string", "an http or https URL"],
  timeout: SECONDS,
  retries: [(value) => Number.isInteger(value) && Number(value) >= 0, "a whole number from 0"],
  env: [isRecord, "an object of names and texts"],
};

function checkOptions(options: ModelOptions) {
  if (!isRecord(options)) throw new DtgError("usage", "openModel takes an object { model }");
  check("openModel", options, OPTIONS);
  const { timeout = DEFAULT_TIMEOUT, retries = DEFAULT_RETRIES } = options;
  return { timeout: Math.min(timeout, MAX_TIMEOUT), retries };
}

/** Checks the name, the key and the installed packages. It sends nothing until the model is asked. */
export async function openModel(options: ModelOptions): Promise<Model> {
  const { timeout, retries } = checkOptions(options);
  const env = { ...(options.env ?? process.env) };
  const hide = (text: string) => redact(text, env, options.baseUrl);
  const endpoint = endpointOf(options.model, options.baseUrl, env);
  const send = await connect(endpoint);

  async function complete(prompt: Prompt): Promise<Reply> {
    const messages = prompt.messages.map(({ role, text }) => ({ role, text: hide(text) }));
    const keyless = { ...prompt, system: hide(prompt.system), messages };
    for (let requests = 1, repeats = 0; ; requests++) {
      const outcome = await sendInTime(send, keyless, timeout);
      if (!("fault" in outcome)) return { ...outcome, text: hide(outcome.text), requests };
      if (outcome.isMended) continue;
      const wait = waitAfter(outcome, repeats);
      if (!PASSING.includes(outcome.fault) || repeats++ === retries || wait > MAX_WAIT) {
        // Keys go before the detail is shortened, which could leave half of one.
        const detail = withoutEcho(hide(outcome.detail), endpoint.key?.value);
        throw new ModelError(outcome.fault, describe(endpoint, { ...outcome, detail }, requests), requests);
      }
      // The next round throws the signal's own reason.
      await sleep(wait * 1000, undefined, { signal: prompt.signal }).catch(() => {});
    }
  }
  return { name: options.model, complete };
}
