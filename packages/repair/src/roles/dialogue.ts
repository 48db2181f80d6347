/** Asks a model until its reply can be used, telling it each time what was wrong. */
import { type Message, ModelError, type Prompt, type Reply } from "../model/model.ts";
import { abridged } from "./quote.ts";

/** A model that has missed three times, though told why, seldom does better on the same question. */
const MOST_REPLIES = 3;
/** A plan or an edit takes a few hundred, but reasoning counts too. It is doubled after a reply that was cut. */
const REPLY_TOKENS = 8192;
/** A prompt that the model has no room for is halved, down to this share. Less would hold no code. */
const SMALLEST_SHARE = 1 / 8;
/** Of an unusable reply, the characters that are shown back to the model. A cut one may be pages of repetition. */
const ECHOED_LENGTH = 6000;

export type Role = "maintainer" | "editor";
export type Ask = (role: Role, prompt: Prompt) => Promise<Reply>;

/** Why a reply cannot be used, in words for the model. */
export interface Problem {
  readonly problem: string;
}

export interface Dialogue<T> {
  readonly role: Role;
  readonly system: string;
  /** `share` is 1, or less if the model has no room for so much. */
  question(share: number): string;
  read(reply: string): T | Problem | Promise<T | Problem>;
  /** Follows the problem. */
  readonly reminder: string;
  onProblem(problem: string): void;
}

export const isProblem = (value: object): value is Problem => "problem" in value;

/** Some servers pass a model's reasoning on, and some chat templates supply its opening tag themselves. */
export function withoutReasoning(reply: string): string {
  const opening = /^\s*<(think|thinking|thought|reasoning)>/i.exec(reply);
  const closing = opening ? new RegExp(`</${opening[1]}>`, "i") : /^<\/think>[ \t\r]*$/m;
  const end = closing.exec(reply);
  if (end) return reply.slice(end.index + end[0].length);
  return opening ? "" : reply;
}

export async function converse<T extends object>(ask: Ask, dialogue: Dialogue<T>): Promise<T | Problem> {
  const { role, system } = dialogue;
  let retries: Message[] = [];
  let share = 1;
  let replyTokens = REPLY_TOKENS;
  for (let replies = 0; ; ) {
    const messages: Message[] = [{ role: "user", text: dialogue.question(share) }, ...retries];
    let reply: Reply;
    try {
      reply = await ask(role, { system, messages, maxOutputTokens: replyTokens * share });
    } catch (error) {
      if (!(error instanceof ModelError && error.fault === "too-long" && share > SMALLEST_SHARE)) throw error;
      share /= 2;
      retries = retries.slice(-2);
      continue;
    }
    const text = withoutReasoning(reply.text);
    // What is there of a cut reply may look whole, and lack the edit on which the others depend.
    const result = reply.isCut ? { problem: "The reply was cut off. Be briefer." } : await dialogue.read(text);
    if (!isProblem(result)) return result;
    dialogue.onProblem(result.problem);
    if (++replies === MOST_REPLIES) return result;
    if (reply.isCut) replyTokens = 2 * REPLY_TOKENS;
    retries.push(
      // Providers refuse an empty message.
      { role: "assistant", text: abridged(text.trim(), ECHOED_LENGTH * share) || "(nothing)" },
      { role: "user", text: `${result.problem}\n\n${dialogue.reminder}` },
    );
  }
}
