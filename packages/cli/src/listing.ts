/**
 * Shows steps as a person reads them: the place and its code, then what happens there.
 *
 *     orders.py:9  key = tidy(ref)
 *                  ref: argument tidy, pass tidy → ref
 *                  when ref is not None
 */
import type { EdgeRecord, Gap, NodeRecord, ObservedValue, ProjectGraph } from "@dtg/sdk";
import { observedText } from "@dtg/sdk/wording";
import { counted, placeOf, shortened } from "./terminal.ts";

const CODE_LENGTH = 120;
const NOTE_LENGTH = 240;
const GAPS_SHOWN = 10;

/** One line of source, with notes on it. */
export interface Entry {
  readonly file: string;
  readonly line: number;
  readonly notes: readonly string[];
}

export class Listing {
  private readonly sources = new Map<string, string[]>();

  constructor(private readonly graph: Pick<ProjectGraph, "select" | "sourceText">) {}

  /** Where a path or a lineage starts. */
  origin({ kind, name, metadata, observed }: NodeRecord): Entry {
    return {
      file: metadata.file,
      line: metadata.span.line,
      notes: [`${kind} ${name}${observed ? `, ${seenAs(observed)}` : ""}`],
    };
  }

  /** Steps that share a line, in the order in which they happen. */
  steps(edges: readonly EdgeRecord[]): Entry {
    const made = new Set(edges.map(({ to }) => to));
    const operations = edges
      .map((edge) => {
        const input = made.has(edge.from) ? "" : this.variable(edge.from);
        return input ? `${input}: ${this.operation(edge)}` : this.operation(edge);
      })
      // A model can take several steps under one name, of which the last says the most.
      .filter((text, at, all) => text !== all[at + 1] && !all[at + 1]?.startsWith(`${text} →`));
    const guards = [...new Set(edges.flatMap(({ guard }) => guard))];
    const macros = [...new Set(edges.flatMap(({ macro }) => (macro ? [placeOf(macro)] : [])))];
    const via = macros.length > 0 ? [`via macro at ${macros.join(", ")}`] : [];
    const crossings = new Set(edges.filter(({ plane }) => plane === "ffi").map((edge) => this.crossing(edge)));
    const runtime = new Set(
      edges.filter(isRuntimeCall).map(({ label }) => `══ runtime ══ a test called ${label} here`),
    );
    const seen = new Set([...made].flatMap((id) => this.observation(id)));
    const { file, line } = edges[0].ref;
    return {
      file,
      line,
      notes: [
        operations.join(", "),
        ...crossings,
        ...runtime,
        ...seen,
        ...via,
        ...guards.map((guard) => `when ${guard}`),
      ],
    };
  }

  lines(entries: readonly Entry[]): string[] {
    const width = entries.reduce((widest, entry) => Math.max(widest, placeOf(entry).length), 0);
    return entries.flatMap((entry, at) => {
      const notes = entry.notes.map((note) => `  ${" ".repeat(width)}    ${shortened(note, NOTE_LENGTH)}`);
      if (at > 0 && placeOf(entries[at - 1]) === placeOf(entry)) return notes;
      return [`  ${placeOf(entry).padEnd(width)}  ${this.code(entry)}`.trimEnd(), ...notes];
    });
  }

  private observation(id: string): string[] {
    const [{ observed, kind }] = this.graph.select(id);
    return observed
      ? [`${this.variable(id) || (kind === "argument" ? "the argument" : "the result")} ${seenAs(observed)}`]
      : [];
  }

  private crossing({ from, to, op, label }: EdgeRecord): string {
    const [left, entered] = [from, to].map((id) => languageName(this.graph.select(id)[0].metadata.language));
    return `══ ${left} → ${entered} ══ ${op === "pass" ? "into" : "out of"} ${label}`;
  }

  private operation({ op, label, to, confidence }: EdgeRecord): string {
    const target = this.variable(to);
    const words = [op, label === target ? "" : label, target && `→ ${target}`, confidence === "guessed" && "(guessed)"];
    return words.filter(Boolean).join(" ");
  }

  /** A state's name within its function, or nothing if the program gives it none. */
  private variable(id: string): string {
    const [{ name, metadata }] = this.graph.select(id);
    if (name.endsWith(">")) return "";
    const scope = `${metadata.function}.`;
    return name.startsWith(scope) ? name.slice(scope.length) : name;
  }

  private code({ file, line }: Entry): string {
    let lines = this.sources.get(file);
    if (!lines) {
      lines = this.graph.sourceText(file)?.split(/\r\n?|\n/) ?? [];
      this.sources.set(file, lines);
    }
    return shortened(lines[line - 1]?.trim() ?? "", CODE_LENGTH);
  }
}

/** The rest of the plane only carries on what such a call changed. */
function isRuntimeCall({ plane, source, ref }: EdgeRecord): boolean {
  return plane === "runtime" && JSON.stringify(source) !== JSON.stringify(ref);
}

function seenAs(values: readonly ObservedValue[]): string {
  return `seen as ${values.map(observedText).join(", ")}`;
}

function languageName(language: string): string {
  return language.charAt(0).toUpperCase() + language.slice(1);
}

export function gapLines(gaps: readonly Gap[]): string[] {
  if (gaps.length === 0) return [];
  // A spent budget is the one gap that a flag can close, so it must not be crowded out.
  const sorted = gaps.toSorted((a, b) => Number(b.reason === "search-budget") - Number(a.reason === "search-budget"));
  return [
    "",
    `${counted(gaps.length, "gap")}, where the value could not be followed:`,
    ...sorted
      .slice(0, GAPS_SHOWN)
      .map(({ location, message, reason }) => `  ${placeOf(location)}  ${message} [${reason}]`),
    ...(gaps.length > GAPS_SHOWN ? [`  and ${gaps.length - GAPS_SHOWN} more; --json lists them all`] : []),
  ];
}
