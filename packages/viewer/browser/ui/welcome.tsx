/** The opening screen, and the help that the ? button shows later. */
import type { Failure, Overview } from "../protocol.ts";
import { counted, languageName, visible } from "../text.ts";
import { lookOf, Tag } from "./language.tsx";
import { MatchText } from "./search-box.tsx";

const SELECTORS = [
  ["resize size", "names that hold each word"],
  ["param:resize.size", "a parameter as it arrives"],
  ["arg:open#0", "a value passed at calls"],
  ["ret:read", "what calls give back"],
  ['param:save.options["dpi"]', "a part of a value"],
  ["src/a.py:12", "the states on a line"],
];

const KEYS = [
  ["/", "search"],
  ["← → ↑ ↓", "move along states and edges; pan with Shift"],
  ["[ ]", "expand upstream, downstream"],
  ["f", "fold or unfold the function"],
  ["t h", "trace from here; flow to or from here"],
  ["+ - 0", "zoom, fit; or drag, pinch, Ctrl and wheel"],
];

function Table({ title, rows }: { readonly title: string; readonly rows: readonly string[][] }) {
  return (
    <section>
      <h2>{title}</h2>
      <dl>
        {rows.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Help({ overview }: { readonly overview: Overview }) {
  return (
    <div class="help">
      <Table title="Search" rows={SELECTORS} />
      <Table title="Keys" rows={KEYS} />
      <p class="legend">
        {Object.keys(overview.stats.languages).map((language) => (
          <span key={language} class={lookOf(language)}>
            <Tag language={language} /> {languageName(language)}
          </span>
        ))}
        <span>
          <i class="crossing" /> between languages
        </span>
        <span>
          <i class="guessed" /> guessed
        </span>
        {overview.tests && (
          <>
            <span>
              <i class="runtime" /> seen only in a test
            </span>
            <span>
              <i class="apart" /> only in failing tests
            </span>
            <span>
              <i class="idle" /> not exercised
            </span>
            <span>
              <i class="ran" /> a line that ran
            </span>
          </>
        )}
        <span>
          <b class="more">+3</b> not yet drawn
        </span>
        <span>
          <b class="warning">!</b> a gap
        </span>
      </p>
      <details>
        <summary>Licences of the code in this page</summary>
        <pre>{document.getElementById("licences")?.textContent}</pre>
      </details>
    </div>
  );
}

interface Props {
  readonly title: string;
  readonly overview: Overview;
  show(of: string): void;
  showFailure(failure: Failure): void;
}

export function Welcome({ title, overview, show, showFailure }: Props) {
  const { stats, tests, suggestions } = overview;
  return (
    <div class="welcome">
      <div>
        <h1>Follow a value through {visible(title)}</h1>
        <p>
          {counted(stats.nodes, "state")} and {counted(stats.edges, "edge")} in {counted(stats.files, "file")}. Search
          for a variable to see where it comes from and where it goes. Name a second to ask whether the first reaches
          it.
        </p>
        {tests && tests.failing > 0 && (
          <section>
            <h2>Start where a test failed</h2>
            {tests.failures.map((failure) => (
              <button key={failure.id} type="button" class="match" onClick={() => showFailure(failure)}>
                <MatchText
                  match={{ name: failure.id, detail: failure.start, language: null, outcome: failure.outcome }}
                />
              </button>
            ))}
          </section>
        )}
        {suggestions.length > 0 && (
          <section>
            <h2>Start with one of these</h2>
            {suggestions.map((match) => (
              <button key={match.selector} type="button" class="match" onClick={() => show(match.selector)}>
                <MatchText match={match} />
              </button>
            ))}
          </section>
        )}
        <Help overview={overview} />
      </div>
    </div>
  );
}
