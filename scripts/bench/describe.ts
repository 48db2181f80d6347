/** The lines that are printed as each part ends. */
import type { Build, Measurements } from "./parts.ts";
import type { QueryTimes } from "./probes/queries.ts";
import type { Part } from "./projects.ts";
import type { Usage } from "./workbench.ts";

const seconds = (value: number) => `${value.toFixed(2)} s`;
const count = (value: number) => Math.round(value).toLocaleString("en-US");
const usage = ({ wall, cpu, peakMiB }: Usage) => `${seconds(wall)} wall, ${seconds(cpu)} CPU, ${count(peakMiB)} MiB`;

const build = (run: Build) => [
  `${usage(run)}; ${count(run.files.length)} files, ${count(run.lines)} lines`,
  `  ${Object.entries(run.stages)
    .map(([stage, time]) => `${stage} ${seconds(time)}`)
    .join(", ")}`,
];

function queries(name: string, { count, medianMs, p95Ms, slowestMs, cutShare, cutBy }: QueryTimes): string {
  const [median, p95, slowest] = [medianMs, p95Ms, slowestMs].map((time) => `${time.toFixed(1)} ms`);
  const limits = Object.entries(cutBy).map(([limit, answers]) => `, ${answers} by ${limit}`);
  return `${count} × ${name}: median ${median}, 95% ${p95}, slowest ${slowest}, ${(cutShare * 100).toFixed(1)}% cut${limits.join("")}`;
}

export const DESCRIBE: { readonly [P in Part]: (measurement: Measurements[P]) => string[] } = {
  build,
  floor: (run) => [`${usage(run)}; ${count(run.namedNodes)} named nodes`],
  codegraph: (run) => [`${usage(run)}; version ${run.version}`],
  atom: (run) => [`${usage(run)}; version ${run.version}, Python run plus C run`],
  scale: ({ once, tenfold }) => [...build(once), ...build(tenfold)],
  command: ({ filling, warm }) => [`empty cache: ${usage(filling)}`, `warm cache: ${usage(warm)}`],
  update: ({ comment, code, peakMiB }) => [
    `added comment: ${comment.map(seconds).join(", ")}`,
    `added function and call: ${code.map(seconds).join(", ")}`,
    `${count(peakMiB)} MiB with the build`,
  ],
  queries: ({ flow, lineage, connectedFlow }) => [
    queries("flow", flow),
    queries("lineage", lineage),
    queries("flow between connected states", connectedFlow),
  ],
  export: (runs) =>
    Object.entries(runs).map(
      ([format, run]) =>
        `${format}: ${seconds(run.export)} (call plane ${seconds(run.callPlane)}) after a build of ${seconds(run.build)}; ${count(run.bytes / 1e6)} MB`,
    ),
};
