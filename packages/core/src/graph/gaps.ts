/** The rows that say where a search loses sight of a value. */

import { lostFunctions } from "../link/linker.ts";
import { GapRole, unpackGap } from "../link/record.ts";
import type { Routine } from "../link/routine.ts";
import type { Effects } from "../memory/effects.ts";
import type { BuildContext } from "./context.ts";
import { GapKind } from "./tables.ts";
import { UNPLACED_REASON } from "./transfer.ts";

/** The receiver of a call cannot come out where its arguments do. */
const receiverChannel = (channel: string): string => `${channel} receiver`;

/** `detail` is that of a gap step. */
export function writeGap({ linker, writer }: BuildContext, node: number, detail: number): void {
  const { diagnostic, role } = unpackGap(detail);
  const own = linker.gapChannels.get(diagnostic);
  const channel = own !== undefined && role === GapRole.receiver ? receiverChannel(own) : own;
  writer.gap(node, GapKind.downstream, diagnostic, channel, role < 0 ? undefined : role);
}

/** Marks a function that cannot be followed into, through or out of in full. */
export function writeGaps(
  context: BuildContext,
  routine: Routine,
  { overflowed }: Effects,
  lostWrites: readonly (readonly [from: number, to: number])[],
): void {
  const { linker, writer } = context;
  const { info, file } = routine.body;
  const report = (reason: string, message: string): number =>
    writer.diagnostics.push({ severity: "info", reason, message, location: { file, ...info.span } }) - 1;
  const lost = lostFunctions(routine.rules.language);
  const mark = (direction: "upstream" | "downstream", diagnostic: number, channel?: string): void => {
    // A bridge passes the receiver first, and packs the arguments in its own way.
    const isBound = context.bound.has(routine);
    const receivers = info.receiver === undefined && !isBound ? 0 : 1;
    // A method that is called as a value may or may not be bound.
    const isPlaced = channel !== lost || receivers === 0;
    info.parameters.forEach(({ kind }, index) => {
      // What a closure captures enters it where it is made.
      if (kind === "closure" && direction === "upstream") return;
      const node = writer.resolve(context.port(routine, index));
      const own = channel && isPlaced && index < receivers ? receiverChannel(channel) : channel;
      const isPositional = isPlaced && !isBound && index >= receivers && (kind === "positional" || kind === "either");
      const position = isPositional ? index - receivers : undefined;
      writer.gap(node, direction === "upstream" ? GapKind.entry : GapKind.downstream, diagnostic, own, position);
    });
  };
  if (overflowed) {
    const message = `${routine.name} has more aliases than are followed, so a write may not show under every name`;
    const diagnostic = report(UNPLACED_REASON, message);
    for (const [from, to] of lostWrites) {
      const channel = `into ${to}`;
      writer.gap(from, GapKind.downstream, diagnostic, channel);
      writer.gap(to, GapKind.upstream, diagnostic, channel);
    }
  }
  if (info.damaged) mark("downstream", report("unreadable-code", `part of ${routine.name} could not be read`));
  for (const unseen of linker.unseenCallees.get(routine) ?? [])
    mark("upstream", unseen, linker.gapChannels.get(unseen));
  // A function that has callers and merely turned up in a blurred value is unlikely to be called through it.
  const crowdedOut = linker.heap.lostRoutines.get(routine);
  // A bridge reads tables of functions row by row, however they blur as a whole.
  if (context.bound.has(routine)) return;
  if (crowdedOut || (crowdedOut === false && !context.called.has(routine.id))) {
    const message = `${routine.name} may be called through a value that holds too many functions to follow`;
    mark("upstream", report("too-many-targets", message), lost);
  }
}
