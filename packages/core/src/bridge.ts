import type { Linker } from "./link/linker.ts";
import type { ModelSet } from "./models/model.ts";

/** One way in which code of one language calls code of another. */
export interface Bridge {
  readonly name: string;
  /** The frontends whose rules it builds on. It is connected if the program has a file of the last. */
  readonly languages: readonly string[];
  /** Text that stands in for a header that is not found, by the name in the `#include`. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly models?: readonly ModelSet[];
  /** Called once, before anything is linked. */
  connect(linker: Linker): void;
}
