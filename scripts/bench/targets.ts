/** The targets, and the table that holds measurements against them. */
import type { Measurements, Results } from "./parts.ts";
import type { Part } from "./projects.ts";
import { median } from "./statistics.ts";

type Bound = readonly ["at most" | "at least" | "under", number, unit: string];

interface Target {
  readonly title: string;
  /** Those that it is set for. Without them, it holds for every project that is measured. */
  readonly projects?: readonly string[];
  readonly needs: readonly Part[];
  readonly bound: Bound;
  readonly value: (measured: Measurements) => number;
}

/** If one of these fails, that says nothing about us. */
const YARDSTICKS: readonly Part[] = ["floor", "codegraph", "atom"];

const TARGETS: readonly Target[] = [
  {
    title: "cold build / codegraph, wall",
    projects: ["pillow", "sympy"],
    needs: ["build", "codegraph"],
    bound: ["at most", 1, "×"],
    value: ({ build, codegraph }) => build.wall / codegraph.wall,
  },
  {
    title: "atom / cold build, wall",
    projects: ["pillow"],
    needs: ["build", "atom"],
    bound: ["at least", 10, "×"],
    value: ({ build, atom }) => atom.wall / build.wall,
  },
  {
    title: "cold build / floor, CPU",
    projects: ["django", "sympy"],
    needs: ["build", "floor"],
    bound: ["at most", 4, "×"],
    value: ({ build, floor }) => build.cpu / floor.cpu,
  },
  {
    title: "cold build, peak on the default heap",
    projects: ["django", "sympy"],
    needs: ["build"],
    bound: ["under", 1.5, " GiB"],
    value: ({ build }) => build.peakMiB / 1024,
  },
  ...(["wall", "peakMiB"] as const).map(
    (measure): Target => ({
      title: `ten times the lines, ${measure === "wall" ? "wall" : "peak"}`,
      needs: ["scale"],
      bound: ["at most", 13, "×"],
      value: ({ scale }) => scale.tenfold[measure] / scale.once[measure],
    }),
  ),
  {
    title: "command, warm cache / cold build",
    projects: ["sympy"],
    needs: ["build", "command"],
    bound: ["at most", 5, "%"],
    value: ({ build, command }) => (100 * command.warm.wall) / build.wall,
  },
  {
    title: "update(), same constraints / cold build",
    needs: ["build", "update"],
    bound: ["at most", 10, "%"],
    value: ({ build, update }) => (100 * median(update.comment)) / build.wall,
  },
  {
    title: "update(), other edit / cold build",
    needs: ["build", "update"],
    bound: ["at most", 40, "%"],
    value: ({ build, update }) => (100 * median(update.code)) / build.wall,
  },
  ...(["json", "protobuf", "kuzu"] as const).map(
    (format): Target => ({
      title: `export to ${format} / cold build, wall`,
      projects: ["pillow"],
      needs: ["export"],
      bound: ["at most", 1, "×"],
      value: (measured) => measured.export[format].export / measured.export[format].build,
    }),
  ),
  ...(["flow", "lineage"] as const).flatMap((kind): Target[] => {
    const common = { projects: ["pillow", "django"], needs: ["queries"] } as const;
    return [
      {
        ...common,
        title: `${kind}, median`,
        bound: ["under", 10, " ms"],
        value: ({ queries }) => queries[kind].medianMs,
      },
      {
        ...common,
        title: `${kind}, 95th percentile`,
        bound: ["under", 200, " ms"],
        value: ({ queries }) => queries[kind].p95Ms,
      },
      {
        ...common,
        title: `${kind}, cut by a limit`,
        bound: ["under", 2, "%"],
        value: ({ queries }) => 100 * queries[kind].cutShare,
      },
    ];
  }),
];

function meets(value: number, [relation, limit]: Bound): boolean {
  return relation === "at least" ? value >= limit : relation === "under" ? value < limit : value <= limit;
}

function rowsOf({ title, projects, needs, bound, value }: Target, all: ReadonlyMap<string, Results>): string[][] {
  const [relation, limit, unit] = bound;
  const row = (project: string, figure: string, verdict: string) => [
    title,
    project,
    figure,
    `${relation} ${limit}${unit}`,
    verdict,
  ];
  const rows = [...new Set([...(projects ?? []), ...all.keys()])].flatMap((project) => {
    const { measured, failures } = all.get(project) ?? { measured: {}, failures: {} };
    const applies = projects?.includes(project) ?? true;
    if (needs.every((part) => measured[part])) {
      const figure = value(measured as Measurements);
      const verdict = meets(figure, bound) ? "met" : "not met";
      return [row(project, figure.toFixed(2) + unit, applies ? verdict : "no target here")];
    }
    const failed = needs.find((part) => failures[part]);
    if (!failed || !applies) return projects?.includes(project) ? [row(project, "", "not run")] : [];
    return [
      row(project, "", `${YARDSTICKS.includes(failed) ? "not run" : "not met"} (${failed}: ${failures[failed]})`),
    ];
  });
  return rows.length > 0 ? rows : [row("", "", "not run")];
}

/** By project. Every target has a row, measured or not. */
export function targetTable(results: ReadonlyMap<string, Results>): string[] {
  const rows = [["", "project", "measured", "target", ""], ...TARGETS.flatMap((target) => rowsOf(target, results))];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
}
