import { checkDatabase, DtgError, type EngineName, writeDatabase } from "@dtg/sdk";
import { type ExportRequest, type Format, projectOf } from "./format.ts";

/** A database of an engine that needs no server. */
export function embeddedFormat(engine: EngineName): Format {
  const pathOf = ({ output }: ExportRequest) => {
    if (output === undefined) throw new DtgError("usage", `--format ${engine} writes a database, and needs -o PATH`);
    return output;
  };
  return {
    takes: ["project"],
    check: (request) => checkDatabase(pathOf(request), { engine }),
    write: (graph, request, signal) =>
      writeDatabase(graph, pathOf(request), {
        engine,
        project: projectOf(request),
        signal,
        onTable: (name) => request.progress.show(`writing ${name}`),
      }),
  };
}
