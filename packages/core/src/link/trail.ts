import type { Location } from "../ir/unit.ts";
import type { Routine } from "./routine.ts";
import type { Site } from "./site.ts";

/** On whose behalf linking is at work. */
export interface Whereabouts {
  readonly language?: string;
  readonly bridge?: string;
  readonly location?: Location;
}

/**
 * Says where linking was when it threw. A watcher or a task runs long after the rule that made it, so each is made to
 * carry its maker's whereabouts. That costs memory, and so a trail is kept only to explain a failure.
 */
export class Trail {
  here: Whereabouts = {};

  /** The action, done at a place. If it throws, `here` stays where it did. */
  carried<Args extends unknown[], T>(action: (...args: Args) => T, place = this.here): (...args: Args) => T {
    return (...args) => {
      const outer = this.here;
      this.here = place;
      const result = action(...args);
      this.here = outer;
      return result;
    };
  }

  /** For work that is done in turn, with nothing to come back to. */
  reach(place: Whereabouts): void {
    this.here = place;
  }

  reachRoutine({ body }: Routine): void {
    this.reach({ language: body.unit.language, location: { file: body.file, ...body.info.span } });
  }
}

export function whereaboutsOf({ unit, location }: Site): Whereabouts {
  return { language: unit.language, location };
}
