import type { TestOutcome } from "@dtg/core";

export function Outcome({ outcome }: { readonly outcome: TestOutcome }) {
  return <span class={`tag outcome ${outcome}`}>{outcome}</span>;
}
