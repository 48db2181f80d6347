import type { Model, Prompt, Reply } from "../../src/index.ts";

export function scripted(replies: readonly (string | Reply | Error)[]): Model & { readonly prompts: Prompt[] } {
  const prompts: Prompt[] = [];
  return {
    name: "scripted",
    prompts,
    async complete(prompt) {
      const reply = replies[prompts.push(prompt) - 1];
      if (reply instanceof Error) throw reply;
      return typeof reply === "string" ? { text: reply } : reply;
    },
  };
}
