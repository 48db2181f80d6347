/** The rows that say where a search loses sight of a value. */
import { LOST_FUNCTIONS } from "../link/linker.ts";
import type { Routine } from "../link/routine.ts";
import type { Effects } from "../memory/effects.ts";
import type { BuildContext } from "./context.ts";

/** The receiver of a call cannot come out where its arguments do. */
const receiverChannel = (channel: string): string => `${channel} receiver`;

/** `detail` is that of a gap step. */
export function writeGap({ linker, writer }: BuildContext, node: number, detail: number): void {
  const diagnostic = detail < 0 ? ~detail : detail;
  const own = linker.gapChannels.get(diagnostic);
  const channel = own !== undefined && detail < 0 ? receiverChannel(own) : own;
  writer.gaps.push({ node, direction: "downstream", channel, diagnostic });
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
  const mark = (direction: "upstream" | "downstream", diagnostic: number, channel?: string): void => {
    info.parameters.forEach((_, index) => {
      const node = writer.resolve(context.port(routine, index));
      const isReceiver = index === 0 && info.receiver !== undefined && channel !== LOST_FUNCTIONS;
      const own = channel && isReceiver ? receiverChannel(channel) : channel;
      writer.gaps.push({ node, direction, channel: own, diagnostic });
    });
  };
  if (overflowed) {
    const message = `${routine.name} has more aliases than are followed, so a write may not show under every name`;
    const diagnostic = report("alias-limit", message);
    for (const [from, to] of lostWrites) {
      const channel = `into ${to}`;
      writer.gaps.push({ node: from, direction: "downstream", channel, diagnostic });
      writer.gaps.push({ node: to, direction: "upstream", channel, diagnostic });
    }
  }
  if (info.damaged) mark("downstream", report("unreadable-code", `part of ${routine.name} could not be read`));
  for (const unseen of linker.unseenCallees.get(routine) ?? [])
    mark("upstream", unseen, linker.gapChannels.get(unseen));
  // A function that has callers and merely turned up in a blurred value is unlikely to be called through it.
  const crowdedOut = linker.heap.lostRoutines.get(routine);
  if (crowdedOut || (crowdedOut === false && !context.called.has(routine.id))) {
    const message = `${routine.name} may be called through a value that holds too many functions to follow`;
    mark("upstream", report("too-many-targets", message), LOST_FUNCTIONS);
  }
}
