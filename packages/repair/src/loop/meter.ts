/** Holds a model to a budget of tokens, and counts what it uses. */
import { DtgError } from "@dtg/sdk";
import { countTokens } from "@dtg/sdk/agent";
import { type Model, ModelError, type Prompt, type Reply } from "../model/model.ts";
import type { Role } from "../roles/dialogue.ts";
import { oneLine } from "../roles/quote.ts";
import type { Tell } from "./result.ts";

/** With less room than this, a reply would be cut before it was of use. */
const SHORTEST_REPLY = 256;

/** A model of the caller's own may not heed the signal. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export class Meter {
  readonly used = { inputTokens: 0, outputTokens: 0, isEstimated: false, requests: 0 };

  constructor(
    private readonly model: Model,
    private readonly tokens: number,
    private readonly signal: AbortSignal,
    private readonly tell: Tell,
  ) {}

  /** Rejects with the code `budget`, and sends nothing, if the prompt and a short reply would not fit. */
  readonly ask = async (role: Role, prompt: Prompt): Promise<Reply> => {
    const { used, signal } = this;
    const { system, messages } = prompt;
    signal.throwIfAborted();
    const estimate = messages.reduce((sum, { text }) => sum + countTokens(text), countTokens(system));
    const left = Math.max(this.tokens - used.inputTokens - used.outputTokens, 0);
    if (left < estimate + SHORTEST_REPLY) {
      const need = `the next request needs about ${estimate + SHORTEST_REPLY}`;
      throw new DtgError("budget", `the budget of ${this.tokens} tokens has ${left} left, and ${need}`);
    }
    this.tell({ event: "prompt", role, system, messages });
    const maxOutputTokens = Math.min(prompt.maxOutputTokens, left - estimate);
    const reply = await this.#send({ system, messages, maxOutputTokens, signal });
    // Some local servers count nothing, and say 0.
    const inputTokens = reply.inputTokens || estimate;
    const outputTokens = reply.outputTokens || countTokens(reply.text);
    used.isEstimated ||= inputTokens !== reply.inputTokens || outputTokens !== reply.outputTokens;
    used.inputTokens += inputTokens;
    used.outputTokens += outputTokens;
    this.tell({ event: "reply", role, text: reply.text, inputTokens, outputTokens });
    return reply;
  };

  async #send(prompt: Prompt): Promise<Reply> {
    try {
      const reply = await untilAborted(Promise.resolve(this.model.complete(prompt)), this.signal);
      if (typeof reply?.text !== "string") throw new ModelError("malformed", `${this.model.name} replied with no text`);
      this.used.requests += reply.requests ?? 1;
      return reply;
    } catch (error) {
      this.used.requests += error instanceof ModelError ? error.requests : 1;
      if (error instanceof ModelError || this.signal.aborted) throw error;
      throw new ModelError("unreachable", oneLine(`${this.model.name} failed: ${error}`));
    }
  }
}
