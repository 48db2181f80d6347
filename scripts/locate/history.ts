/**
 * `npm run locate:history -- --repos DIR (REPORTS.jsonl | OWNER/NAME@COMMIT)…`: makes reports out of the fixes that followed
 * some commits, and prints them as JSON Lines. One graph then serves many reports.
 */
import { parsePatch, type StructuredPatch } from "diff";
import { standingOf } from "../../packages/repair/src/standing.ts";
import { run } from "../run.ts";
import { git, type KnownFix, readArguments, readFixes } from "./reports.ts";

/** Later than this, the code has moved on from the graph. */
const COMMITS_AFTER = 1500;
/** So that a busy project does not outweigh the others. */
const MOST_REPORTS_OF_PROJECT = 130;
const MOST_FUNCTIONS = 3;
const MOST_TEST_LINES = 40;
const FEWEST_WORDS = 6;
const IS_FIX = /\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|bug|crash|regression|handle|allow|support|raise)\b/i;
const IS_CHORE =
  /\b(?:typos?|lint|flake8?|mypy|pep ?8|docs?|docstrings?|spelling|refactor\w*|revert|annotations? for|typing|review|tests?)\b/i;
const TRAILER = /^(?:Merge pull request|co-authored-by|signed-off-by|\(cherry picked).*$/gim;
const CHANGE_LOG = /^(?:change|.*whats-?new)/i;

type Base = Pick<KnownFix, "repo" | "commit">;

/** The outermost function around a line of Python, by indentation. */
function functionAround(lines: readonly string[], line: number): string | undefined {
  const holders: RegExpExecArray[] = [];
  let indent = Number.POSITIVE_INFINITY;
  for (const text of lines.slice(0, line).reverse()) {
    const depth = text.search(/\S/);
    if (depth < 0 || depth >= indent || /^\s*[#)]/.test(text)) continue;
    indent = depth;
    const heading = /^\s*(?:async )?(def|class) (\w+)/.exec(text);
    if (heading) holders.unshift(heading);
  }
  const outermost = holders.findIndex(([, keyword]) => keyword === "def");
  return outermost < 0
    ? undefined
    : holders
        .slice(0, outermost + 1)
        .map(([, , name]) => name)
        .join(".");
}

function changedLines({ hunks }: StructuredPatch): number[] {
  return hunks.flatMap(({ oldStart, oldLines, lines }) => {
    // What is added after a function's last line belongs to it only if it is no new definition.
    if (oldLines === 0) return lines.some((line) => /^\+\s*(?:def|class) /.test(line)) ? [] : [oldStart - 1];
    return Array.from({ length: oldLines }, (_, at) => oldStart + at);
  });
}

const addedText = (patches: readonly StructuredPatch[]): string[] =>
  patches.flatMap(({ hunks }) =>
    hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "+").map((line) => line.slice(1))),
  );

function reportOf(repos: string, base: Base, hash: string, message: string): KnownFix | undefined {
  const show = (...args: string[]): string => git(repos, base.repo, "show", ...args).toString();
  const patches = parsePatch(
    show("--format=", "--diff-merges=first-parent", "--unified=0", "--no-prefix", "--no-renames", hash),
  );
  const pathOf = ({ newFileName }: StructuredPatch): string => newFileName ?? "";
  const python = patches.filter((patch) => pathOf(patch).endsWith(".py"));
  const sources = python.filter((patch) => standingOf(pathOf(patch)) === "source");
  const tests = addedText(python.filter((patch) => standingOf(pathOf(patch)) === "test"));
  if (sources.length !== 1 || sources[0].oldFileName === "/dev/null" || tests.length === 0) return undefined;
  const path = pathOf(sources[0]);
  const before = show(`${hash}^:${path}`).split("\n");
  const names = new Set(changedLines(sources[0]).flatMap((line) => functionAround(before, line) ?? []));
  const prose = [message, ...addedText(patches.filter((patch) => CHANGE_LOG.test(pathOf(patch)))).slice(0, 10)].join(
    "\n",
  );
  if (names.size === 0 || names.size > MOST_FUNCTIONS || prose.split(/\s+/).length < FEWEST_WORDS) return undefined;
  const atBase = git(repos, base.repo, "ls-tree", base.commit, path).length > 0 ? show(`${base.commit}:${path}`) : "";
  if (![...names].every((name) => name.split(".").every((part) => new RegExp(`(?:def|class) ${part}\\b`).test(atBase))))
    return undefined;
  // About as often as real reports come with code to reproduce them.
  const hasSnippet = Number.parseInt(hash.slice(0, 2), 16) % 3 > 0;
  const snippet = tests.filter((line) => !/^\s*(?:def test|@pytest)/.test(line)).slice(0, MOST_TEST_LINES);
  const issue = [prose, ...(hasSnippet ? ["```", ...snippet, "```"] : [])].join("\n");
  return { id: hash, ...base, issue, files: [path], functions: [...names].map((name) => `${path}:${name}`) };
}

await run((args) => {
  const { repos, words } = readArguments(args);
  const known = words.filter((word) => !word.includes("@")).flatMap(readFixes);
  const named = words.filter((word) => word.includes("@")).map((word) => word.split("@"));
  const bases: Base[] = [...known, ...named.map(([repo, commit]) => ({ repo, commit }))];
  const nearest = new Map<string, { base: Base; distance: number; message: string }>();
  for (const { repo, commit } of bases) {
    const log = git(repos, repo, "log", "-z", "--reverse", "--format=%H %B", `${commit}..HEAD`).toString();
    log
      .split("\0")
      .slice(0, COMMITS_AFTER)
      .forEach((entry, distance) => {
        const [hash, message] = [entry.slice(0, 40), entry.slice(41).replace(TRAILER, "").trim()];
        if (
          IS_FIX.test(message) &&
          !message.startsWith("Merge ") &&
          !IS_CHORE.test(message.split("\n")[0]) &&
          distance < (nearest.get(hash)?.distance ?? COMMITS_AFTER)
        )
          nearest.set(hash, { base: { repo, commit }, distance, message });
      });
  }
  // So that no fix of a given report, nor a sequel to one, is among them.
  const taken = new Set(known.flatMap(({ functions }) => functions));
  const seen = new Set<string>();
  const counts = new Map<string, number>();
  for (const [hash, { base, message }] of [...nearest].sort((a, b) => a[1].distance - b[1].distance)) {
    const count = counts.get(base.repo) ?? 0;
    if (count === MOST_REPORTS_OF_PROJECT) continue;
    const report = reportOf(repos, base, hash, message);
    if (!report || report.functions.some((name) => taken.has(name))) continue;
    // A fix comes again as its merge, and as its backports.
    const key = [base.commit, ...report.functions].join(" ");
    if (seen.has(key)) continue;
    seen.add(key);
    counts.set(base.repo, count + 1);
    console.log(JSON.stringify(report));
  }
});
