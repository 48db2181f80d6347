/** What the files of one `Environment` share: lexed headers, and the results of including them. */
import type { Diagnostic } from "@dtg/core/kit";
import type { Binding } from "./bindings.ts";
import type { Environment } from "./environment.ts";
import { decodeC } from "./lexer.ts";
import type { Recording } from "./recording.ts";
import { HeaderSearch } from "./search.ts";
import { parseSource, type Source } from "./source.ts";
import { initialBindings } from "./system.ts";

/** Tokens and bindings held, at up to about 150 bytes each. The header that was used longest ago goes first. */
const MAX_CACHED_ITEMS = 2_000_000;
/** Results kept for one header. Each is compared with the macros at every `#include` of it. */
const MAX_RECORDINGS = 8;

interface Entry {
  readonly content: Uint8Array | string;
  readonly source: Source;
  readonly recordings: Recording[];
}

function sameContent(a: Uint8Array | string, b: Uint8Array | string): boolean {
  if (a === b) return true;
  if (typeof a === "string" || typeof b === "string" || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function sizeOf({ source, recordings }: Entry): number {
  return recordings.reduce((sum, { tokens, seen }) => sum + tokens.length + seen.size, source.tokens.length + 1);
}

export class Cache {
  readonly search: HeaderSearch;
  readonly bindings: ReadonlyMap<string, Binding>;
  /** Of the environment's `defines`. */
  readonly diagnostics: Diagnostic[] = [];
  private readonly entries = new Map<string, Entry>();
  private readonly capacity: number;
  private size = 0;

  constructor(environment: Environment, capacity = MAX_CACHED_ITEMS) {
    this.search = new HeaderSearch(environment);
    this.bindings = initialBindings(environment, (found) => this.diagnostics.push(found));
    this.capacity = capacity;
  }

  source(path: string, content: Uint8Array | string): Source {
    let entry = this.remove(path);
    if (!entry || !sameContent(entry.content, content)) {
      entry = {
        content,
        source: parseSource(path, typeof content === "string" ? content : decodeC(content)),
        recordings: [],
      };
    }
    this.insert(entry);
    return entry.source;
  }

  recordings(source: Source): readonly Recording[] {
    const entry = this.entries.get(source.path);
    return entry?.source === source ? entry.recordings : [];
  }

  keep(source: Source, recording: Recording): void {
    const entry = this.entries.get(source.path);
    if (entry?.source !== source) return;
    this.remove(source.path);
    if (entry.recordings.push(recording) > MAX_RECORDINGS) entry.recordings.shift();
    this.insert(entry);
  }

  private remove(path: string): Entry | undefined {
    const entry = this.entries.get(path);
    if (entry) this.size -= sizeOf(entry);
    this.entries.delete(path);
    return entry;
  }

  private insert(entry: Entry): void {
    this.entries.set(entry.source.path, entry);
    this.size += sizeOf(entry);
    for (const path of this.entries.keys()) {
      if (this.size <= this.capacity) break;
      this.remove(path);
    }
  }
}

const caches = new WeakMap<Environment, Cache>();

export function cacheOf(environment: Environment): Cache {
  const cache = caches.get(environment) ?? new Cache(environment);
  caches.set(environment, cache);
  return cache;
}
