/** What the preprocessor may know beyond the file that it starts from. */
export interface Environment {
  /**
   * The bytes of a file, by its normalised path from the root. Absent if there is none, or if it lies outside the root
   * and the include folders that the user named.
   */
  read(path: string): Uint8Array | undefined;
  /** The project's C sources and headers, sorted. */
  readonly paths: readonly string[];
  /** From the root, in the order in which they are searched. */
  readonly includeFolders: readonly string[];
  /** As after `-D`: `NAME`, `NAME=text` or `NAME(a)=text`. */
  readonly defines: readonly string[];
  /** As after `-U`. */
  readonly undefines: readonly string[];
  /** Text that stands in for a header that is not found, by the name in the `#include`. */
  readonly substitutes: ReadonlyMap<string, string>;
}
