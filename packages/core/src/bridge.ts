import type { SourceFile } from "./frontend.ts";
import type { Unit } from "./ir/unit.ts";
import type { Linker } from "./link/linker.ts";
import type { ModelSet } from "./models/model.ts";

/** One way in which code of one language calls code of another. */
export interface Bridge<Data = unknown> {
  readonly name: string;
  /** Whether `read` is to be given a file, source or not. The path is from the root, with forward slashes. */
  wants?(path: string): boolean;
  /** What `connect` needs to know of a file, as JSON data that depends on nothing else; or nothing. */
  read?(file: SourceFile): Data | undefined;
  /** Called before anything is linked, and again after each update that changes something. */
  connect(host: BridgeHost<Data>): void;
}

/** What a bridge is told, and what it may say. It is valid only during `connect`. */
export interface BridgeHost<Data = unknown> {
  /** What `read` gave, sorted by path. */
  readonly files: readonly { readonly path: string; readonly data: Data }[];
  offer(offer: BridgeOffer): void;
  boundary(boundary: BridgeBoundary): void;
}

/** A C function that Python calls as `module.name`, with the arguments in order. */
export interface BridgeOffer {
  readonly module: string;
  readonly name: string;
  readonly symbol: string;
  /** The file that says so. Of several functions named `symbol`, those nearest to it are meant. */
  readonly file: string;
  readonly line?: number;
}

/** A module whose code cannot be followed. */
export interface BridgeBoundary {
  readonly module: string;
  /** In kebab case. */
  readonly reason: string;
  readonly message: string;
  readonly file: string;
  readonly line?: number;
}

/** A bridge that is written against the linker, and so may join any languages. A frontend lists its own. */
export interface LinkBridge extends Pick<Bridge, "name" | "wants" | "read"> {
  /** The frontends whose rules it builds on. It is connected if the program has a file of the last. */
  readonly languages: readonly string[];
  /** Text that stands in for a header that is not found, by the name in the `#include`. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly models?: readonly ModelSet[];
  /** The tool that made a source file, if its code is not to be read. */
  generatorOf?(file: SourceFile): string | undefined;
  /** Code of another language that a unit holds as text. */
  embedded?(unit: Unit): SourceFile[];
  /** Called once, before anything is linked. */
  connect(linker: Linker): void;
}
