/** `return`, `break` and `continue`, which run every `finally` and `__exit__` on their way out. */

import type { DraftValue } from "@dtg/core/kit";
import { InternalSlot } from "../vocabulary.ts";
import type { Context } from "./context.ts";
import { storeInternal } from "./operations.ts";
import type { SyntaxNode } from "./syntax/node.ts";

export function lowerReturn(context: Context, value: DraftValue | undefined, node: SyntaxNode): void {
  const { code, suspension } = context;
  leave(context, 0, value, node, (result) => {
    if (!suspension) code.return(result, node);
    else {
      if (result) storeInternal(context, suspension.object, InternalSlot.result, result, node);
      code.jump(suspension.exit);
    }
  });
}

/** `break` or `continue`. */
export function lowerLoopExit(context: Context, node: SyntaxNode): void {
  const index = context.enclosures.findLastIndex(({ kind }) => kind === "loop");
  const loop = context.enclosures[index];
  if (loop?.kind !== "loop") return;
  const target = node.kind === "break_statement" ? loop.after : loop.head;
  leave(context, index + 1, undefined, node, () => context.code.jump(target));
}

/** Leaves all enclosures but the outermost `kept`, carrying a value, and then calls `arrive` to end the path. */
function leave(
  context: Context,
  kept: number,
  value: DraftValue | undefined,
  node: SyntaxNode,
  arrive: (value: DraftValue | undefined) => void,
): void {
  const { code, enclosures } = context;
  const { catcher } = code;
  for (let index = enclosures.length - 1; index >= kept && code.reachable; index--) {
    const enclosure = enclosures[index];
    if (enclosure.kind === "with") enclosure.leave();
    else if (enclosure.kind === "finally") {
      // A variable carries the value, since other paths may join this one in a shared copy of the body.
      const carried = code.temporary();
      if (value) code.write(carried, value);
      const block = code.block(node);
      code.jump(block);
      enclosure.exits.push({ block, resume: () => leave(context, kept, value && code.read(carried), node, arrive) });
    }
  }
  if (code.reachable) arrive(value);
  code.setCatcher(catcher);
}
