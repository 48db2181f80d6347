/** What the roles need of a language model. */

export interface Message {
  readonly role: "user" | "assistant";
  readonly text: string;
}

export interface Prompt {
  readonly system: string;
  readonly messages: readonly Message[];
  readonly maxOutputTokens: number;
  readonly signal?: AbortSignal;
}

export interface Reply {
  readonly text: string;
  /** The reply stopped at `maxOutputTokens`. */
  readonly isCut?: boolean;
  /** As the provider counted them, if it did. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** The requests that it took, if some had to be repeated. */
  readonly requests?: number;
}

export interface Model {
  readonly name: string;
  /** Rejects with the signal's reason, or with a `ModelError` once repeating the request is of no use. */
  complete(prompt: Prompt): Promise<Reply>;
}

export type ModelFault =
  | "credentials"
  /** The account's credit or daily allowance is spent. */
  | "quota"
  /** The server does not take such a request, as when it has no such model. */
  | "rejected"
  | "rate-limit"
  | "timeout"
  | "unreachable"
  | "malformed"
  | "too-long"
  /** The model, or a filter before it, would not answer this prompt. */
  | "refused";

/** Its message is one line, and holds no key. */
export class ModelError extends Error {
  override readonly name = "ModelError";

  constructor(
    readonly fault: ModelFault,
    message: string,
    readonly requests = 1,
  ) {
    super(message);
  }
}
