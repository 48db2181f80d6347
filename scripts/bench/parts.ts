/** What each part of the benchmark runs. */
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { multiply } from "./multiply.ts";
import { type PeerRun, runAtom, runCodegraph } from "./peers.ts";
import type { BuildOutput } from "./probes/build.ts";
import type { ExportFormat, ExportOutput } from "./probes/export.ts";
import type { FloorOutput } from "./probes/floor.ts";
import type { QueriesOutput } from "./probes/queries.ts";
import type { UpdateOutput } from "./probes/update.ts";
import type { Part, Project } from "./projects.ts";
import type { Usage, Workbench } from "./workbench.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export type Build = Usage & BuildOutput;

export interface Measurements {
  build: Build;
  floor: Usage & FloorOutput;
  codegraph: PeerRun;
  atom: PeerRun;
  scale: { readonly once: Build; readonly tenfold: Build };
  command: { readonly filling: Usage; readonly warm: Usage };
  update: Usage & UpdateOutput;
  queries: Usage & QueriesOutput;
  export: Readonly<Record<ExportFormat, Usage & ExportOutput>>;
}

export interface Results {
  readonly measured: Partial<Measurements>;
  /** Why a part that was tried gave nothing. */
  readonly failures: Partial<Record<Part, string>>;
}

export interface Subject {
  readonly bench: Workbench;
  readonly project: Project;
  /** A copy of the project, which no part may change. */
  readonly root: string;
  readonly results: Results;
}

/** These are measured against the cold build, or read its files. */
export const NEED_BUILD: readonly Part[] = ["floor", "codegraph", "atom", "command", "update"];

const build = (bench: Workbench, root: string) => bench.typical(() => bench.probe<BuildOutput>("build", root));

export const MEASURE: { readonly [P in Part]: (subject: Subject) => Promise<Measurements[P]> } = {
  build: ({ bench, root }) => build(bench, root),

  async floor({ bench, root, results }) {
    if (!results.measured.build) throw new Error("needs the list of files that our build read");
    const list = join(bench.newFolder(), "files.json");
    writeFileSync(list, JSON.stringify(results.measured.build.files));
    return bench.typical(() => bench.probe<FloorOutput>("floor", root, list));
  },

  codegraph: ({ bench, root }) => bench.typical(() => runCodegraph(bench, root)),

  atom: ({ bench, root }) => bench.typical(() => runAtom(bench, root)),

  async scale({ bench, root, project }) {
    const times = (copies: number) => build(bench, multiply(join(root, project.package), copies, bench.newFolder()));
    return { once: await times(1), tenfold: await times(10) };
  },

  async command({ bench, root, project }) {
    const cache = bench.newFolder();
    const trace = () =>
      bench.measure([process.execPath, CLI, "trace", project.selector, "-C", root], { DTG_CACHE_DIR: cache });
    const { stdout: expected, ...filling } = await trace();
    if (readdirSync(cache).length === 0) throw new Error("the command stored nothing in DTG_CACHE_DIR");
    const { stdout, ...warm } = await bench.typical(trace);
    if (stdout !== expected) throw new Error("the answer from the cache differs");
    return { filling, warm };
  },

  update: ({ bench, root, project }) => bench.probe<UpdateOutput>("update", bench.copyOf(root), project.edited),

  queries: ({ bench, root }) => bench.probe<QueriesOutput>("queries", root),

  async export({ bench, root }) {
    const to = (format: ExportFormat) => bench.typical(() => bench.probe<ExportOutput>("export", root, format));
    return { json: await to("json"), protobuf: await to("protobuf"), kuzu: await to("kuzu") };
  },
};
