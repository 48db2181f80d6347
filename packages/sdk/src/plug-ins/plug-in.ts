import type { Frontend, LinkBridge } from "@dtg/core";

/** A user's frontend, as the build sees it: checked, and with its failures turned into faults that name it. */
export interface PlugIn extends Frontend {
  readonly bridges: readonly LinkBridge[];
  readonly origin: Origin;
}

export interface Origin {
  /** The object as its author made it. */
  readonly given: Frontend;
  /** What a diagnostic gives as its file, when no source file is to blame. */
  readonly place: string;
  /** The `file:` URL from which a worker can load it. */
  readonly module?: string;
  /** Absolute: its module, and what that imports relatively. */
  readonly files: readonly string[];
  readonly grammar: Grammar;
  /** A digest of all that it is made of. Without a module or a version that is unknown, and nothing of it is cached. */
  readonly key?: string;
}

export interface Grammar {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly digest: string;
}

export function isPlugIn(frontend: Frontend): frontend is PlugIn {
  return "origin" in frontend;
}
