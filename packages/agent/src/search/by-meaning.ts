/** Ranks functions and states by how near their vectors lie to that of a text. */
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Program } from "../program/program.ts";
import { documentsIn, type Hit, ranked } from "./by-words.ts";
import type { Document } from "./documents.ts";
import { type Embed, loadEmbedder } from "./embedder.ts";
import { wordsOf } from "./terms.ts";
import { digestOf, VectorCache, type Vectors } from "./vector-cache.ts";

/** Time grows with length, and a function's start says the most about it. */
const MOST_WORDS = 64;
/** A run that is killed loses at most this many new vectors. */
const SAVED_EVERY = 1000;

export interface SearchOptions {
  /** The folder that keeps the model and the vectors. With none, vectors last only as long as the process. */
  readonly cache?: string | false;
  /** Told after each text that is embedded. */
  readonly onProgress?: (progress: { done: number; total: number }) => void;
  readonly signal?: AbortSignal;
}

/** The model reads English, so identifiers become words. It holds no place, so code that only moves keeps its vector. */
function proseOf({ name, context, about, code }: Document): string {
  const parts = [name, about, context, code.slice(0, 20 * MOST_WORDS)].map((part) => wordsOf(part).join(" "));
  return parts.filter(Boolean).join(". ").split(" ", MOST_WORDS).join(" ");
}

const digestsIn = (program: Program): Map<Document, string> =>
  new Map(documentsIn(program, "all").map((document) => [document, digestOf(proseOf(document))]));

/** Keeps the model and the vectors from one question to the next, and across updates. */
export class MeaningSearch {
  private embedder?: Promise<Embed>;
  private readonly vectors: Vectors = new Map();
  private readonly cachesRead = new Set<string>();

  constructor(private readonly options: SearchOptions) {}

  /** The nearest first. */
  async search(program: Program, text: string, documents: readonly Document[]): Promise<Hit[]> {
    const embed = await this.model();
    const vectors = await this.vectorsOf(program, documents, embed);
    const wanted = await embed(text);
    return ranked(documents.map((document, at) => ({ document, score: Math.max(0, dot(wanted, vectors[at])) })));
  }

  private model(): Promise<Embed> {
    const { cache } = this.options;
    this.embedder ??= loadEmbedder(cache ? join(cache, "models") : undefined).catch((error) => {
      // The cause may be put right while a server runs.
      this.embedder = undefined;
      throw error;
    });
    return this.embedder;
  }

  private async vectorsOf(program: Program, documents: readonly Document[], embed: Embed): Promise<Float32Array[]> {
    const { cache: folder, onProgress, signal } = this.options;
    const cache = folder ? new VectorCache(folder, program.graph.root ?? "") : undefined;
    if (cache && !this.cachesRead.has(cache.path)) {
      for (const [digest, vector] of await cache.read()) this.vectors.set(digest, vector);
      this.cachesRead.add(cache.path);
    }
    const digests = program.index(digestsIn);
    const current = new Set(digests.values());
    // This question's own copy, which drops the vectors of code that is gone.
    const vectors = new Map([...this.vectors].filter(([digest]) => current.has(digest)));
    const digestFor = (document: Document): string => digests.get(document) as string;
    const missing = new Map(
      documents.filter((one) => !vectors.has(digestFor(one))).map((one) => [digestFor(one), one]),
    );
    let done = 0;
    for (const [digest, document] of missing) {
      signal?.throwIfAborted();
      const vector = await embed(proseOf(document));
      vectors.set(digest, vector);
      this.vectors.set(digest, vector);
      onProgress?.({ done: ++done, total: missing.size });
      if (done % SAVED_EVERY === 0 || done === missing.size) await cache?.write(vectors);
      // The model computes on this thread, and a server must go on listening.
      await setImmediate();
    }
    return documents.map((document) => vectors.get(digestFor(document)) as Float32Array);
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
