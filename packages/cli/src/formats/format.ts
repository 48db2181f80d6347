import { checkDestination, type Destination, type ExportOptions, type Graph } from "@dtg/sdk";
import type { Command } from "commander";
import type { ProgressLine } from "../progress.ts";
import { projectNameOf } from "../project.ts";

/** What `dtg export` was asked for. `Flags` are those that the format adds. */
export interface ExportRequest<Flags = object> {
  /** The folder or file that is analysed. */
  readonly root: string;
  /** Absent for standard output. */
  readonly output?: string;
  readonly flags: Flags;
  readonly progress: ProgressLine;
}

export interface Format<Flags = object> {
  /** Of the flags that only some formats take, those that this one does. */
  readonly takes: readonly string[];
  addFlags?(command: Command): void;
  /** Runs before the build, so that a wrong path or password does not cost one. */
  check(request: ExportRequest<Flags>): Promise<void>;
  /** On the signal it must clean up and reject, leaving what was there before. */
  write(graph: Graph, request: ExportRequest<Flags>, signal: AbortSignal): Promise<void>;
}

type StreamWriter = (graph: Graph, destination: Destination, options: ExportOptions) => Promise<void>;

/** A format that is one file, or standard output. */
export function fileFormat(writer: StreamWriter): Format<{ readonly force?: boolean }> {
  return {
    takes: ["force"],
    check: async ({ output, flags }) =>
      output === undefined ? undefined : checkDestination(output, { overwrite: flags.force }),
    write(graph, { output, flags, progress }, signal) {
      if (output !== undefined && !output.startsWith("/dev/")) progress.show("writing");
      return writer(graph, output ?? process.stdout, { signal, overwrite: flags.force });
    },
  };
}

/** The name by which a database knows the graph. */
export function projectOf({ root, flags }: ExportRequest<{ readonly project?: string }>): string {
  return flags.project ?? projectNameOf(root);
}
