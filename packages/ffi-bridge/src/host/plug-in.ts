import type { Bridge, LinkBridge } from "@dtg/core/kit";
import { hostOf } from "./host.ts";

/** Runs a bridge that knows only the public calls. */
export function plugIn(bridge: Bridge): LinkBridge {
  return {
    ...bridge,
    languages: ["python"],
    connect(linker) {
      const host = hostOf(linker);
      const notes = (linker.program.notes ?? []).filter((note) => note.bridge === bridge.name);
      bridge.connect({
        files: notes.map(({ path, data }) => ({ path, data })),
        offer: (offer) => host.offer(offer),
        boundary: (boundary) => host.boundary(boundary),
      });
    },
  };
}
