/** Builds one folder with the bundled library and prints a `Measurement`. Run alone, its peak memory is the build's. */
import type * as Sdk from "@dtg/sdk";

export interface Measurement {
  readonly lines: number;
  readonly nodes: number;
  readonly edges: number;
  readonly seconds: number;
  readonly peakMiB: number;
  /** Syntax errors, and files on which a frontend failed. */
  readonly parseDiagnostics: readonly Sdk.Diagnostic[];
  readonly violations: readonly string[];
}

const sdk: typeof Sdk = await import(new URL("../../dist/index.js", import.meta.url).href);

const start = performance.now();
const graph = await sdk.buildDTG({ root: process.argv[2], cache: false });
const seconds = (performance.now() - start) / 1000;
const peakMiB = process.resourceUsage().maxRSS / 1024;

const { lines, nodes, edges } = graph.stats();
const measurement: Measurement = {
  lines,
  nodes,
  edges,
  seconds,
  peakMiB,
  parseDiagnostics: graph.diagnostics.filter(({ reason }) => reason === "syntax-error" || reason === "frontend-failed"),
  violations: sdk.checkGraph(graph),
};
console.log(JSON.stringify(measurement));
