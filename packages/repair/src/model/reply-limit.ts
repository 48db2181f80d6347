/** How a request limits its reply. Servers differ in that, and say what they take only by rejecting a request. */
import type { Failure } from "./failures.ts";

export interface ReplyLimit {
  /** OpenAI's reasoning models reject `max_tokens`, and many other servers silently ignore its successor. */
  readonly field: "max_tokens" | "max_completion_tokens";
  readonly tokens: number;
}

/** No model's own limit is lower, so a server that still rejects the request has another reason. */
const FEWEST_TOKENS = 1024;

const NAMES_THE_LIMIT = /max_?(completion_?|output_?)?tokens/i;
const TOO_HIGH = /too large|maximum|range|less than/i;

/** The limit to try next, if the failure was about the one that was sent. */
export function limitAfter({ fault, detail }: Failure, sent: ReplyLimit): ReplyLimit | undefined {
  if (fault !== "rejected" || !NAMES_THE_LIMIT.test(detail)) return undefined;
  if (TOO_HIGH.test(detail)) {
    // Models' own limits are mostly powers of two.
    const tokens = 2 ** (Math.ceil(Math.log2(sent.tokens)) - 1);
    return tokens >= FEWEST_TOKENS ? { ...sent, tokens } : undefined;
  }
  const asksForSuccessor = sent.field === "max_tokens" && detail.includes("max_completion_tokens");
  return asksForSuccessor ? { ...sent, field: "max_completion_tokens" } : undefined;
}
