/** What a server's bad reply means, and whether asking again may help. */
import { parsed } from "../json.ts";
import type { ModelFault } from "./model.ts";
import type { HttpReply } from "./transport.ts";

export interface Failure {
  readonly fault: ModelFault;
  /** In the server's words, so it may hold anything. */
  readonly detail: string;
  readonly status?: number;
  /** The seconds that the server asks to be left alone. */
  readonly retryAfter?: number;
  /** The next request will be put in the way that the server asked for. */
  readonly isMended?: boolean;
}

/** Gemini answers a wrong key with status 400. */
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/;
/** Not "exceeded your current quota", which Gemini also says of a limit that lifts within the minute. */
const NO_QUOTA =
  /insufficient_quota|billing_hard_limit|credit balance is too low|API usage limits|"quotaId":\s*"\w*PerDay/;
/** No protocol has a code for it that all servers use. */
const TOO_LONG = [
  /context[ _](length|size|window|limit)/i,
  /(prompt|input) is too long|request[ _]too[ _]large/i,
  /maximum (model|prompt) length|model token limit/i,
  /input token count.*exceeds|reduce the length of the messages|`max_new_tokens` must be <=/i,
];
const FILTERED = /content[ _]filter|content_policy_violation|invalid_prompt|input was flagged/;

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

function faultOf(status: number, body: string): ModelFault {
  if (status < 300) return "malformed";
  if (status === 402 || NO_QUOTA.test(body)) return "quota";
  // A router's moderation answers with 403, as if the key were at fault.
  if ((status === 400 || status === 403) && FILTERED.test(body)) return "refused";
  if (status === 401 || status === 403 || BAD_KEY.test(body)) return "credentials";
  if (status === 413 || TOO_LONG.some((wording) => wording.test(body))) return "too-long";
  if (status === 429) return "rate-limit";
  if (status === 408 || status === 504) return "timeout";
  return status === 409 || status >= 500 ? "unreachable" : "rejected";
}

function retryAfterOf({ headers, body }: HttpReply): number | undefined {
  const header = headers["retry-after"] || undefined;
  const forms = [
    Number(headers["retry-after-ms"]) / 1000,
    Number(header),
    (Date.parse(header ?? "") - Date.now()) / 1000,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]),
  ];
  const seconds = forms.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

export function failureOf(reply: HttpReply): Failure {
  // Gemini's OpenAI-compatible endpoint puts its error in a list.
  const [document] = [parsed(reply.body)].flat();
  const error = field(document, "error");
  // A router that has already sent status 200 puts the real one in the body.
  const code = field(error, "code");
  const status = reply.status < 300 && typeof code === "number" ? code : reply.status;
  const messages = [field(error, "message"), error, field(document, "message"), field(document, "detail")];
  const detail = messages.find((message) => typeof message === "string") ?? reply.body;
  return { fault: faultOf(status, reply.body), detail, status, retryAfter: retryAfterOf(reply) };
}
