/** Choosing among the tests of an overlay, and what is said of the chosen one. */
import type { TestRecord } from "@dtg/core";
import type { TestsOverview } from "../protocol.ts";
import { counted, visible } from "../text.ts";
import type { Navigation } from "./address.ts";
import { Outcome } from "./outcome.tsx";
import { SearchBox } from "./search-box.tsx";
import { Switch } from "./toolbar.tsx";

/** Of a failure's frames, the innermost say most. */
const MOST_FRAMES = 3;

interface Props {
  readonly tests: TestsOverview;
  /** The chosen one, once the worker has found it. */
  readonly test?: TestRecord | null;
  readonly navigation: Navigation;
}

export function TestBar({ tests, test, navigation }: Props) {
  const { view, change } = navigation;
  return (
    <section class="toolbar tests" aria-label="Tests">
      <SearchBox
        id="test"
        label="Test"
        method="tests"
        placeholder={`any of ${counted(tests.count, "test")}, ${tests.failing.toLocaleString("en")} failing`}
        value={view.test}
        onChoose={(id) => change({ test: id, onlyFailing: false })}
      />
      {(tests.failing > 0 || view.onlyFailing) && (
        <Switch
          label="Only failing"
          about="Keep to what sets the failing tests apart from those that pass"
          isOn={view.onlyFailing}
          onChange={(onlyFailing) => change({ onlyFailing, test: "" })}
        />
      )}
      {(view.test || view.onlyFailing) && (
        <Switch
          label="What did not run"
          about="Draw the whole lineage, and fade what the chosen tests did not exercise"
          isOn={view.showsIdle}
          onChange={(showsIdle) => change({ showsIdle })}
        />
      )}
      {test?.id === view.test && <Account test={test} navigation={navigation} />}
    </section>
  );
}

function Account({ test, navigation }: { readonly test: TestRecord; readonly navigation: Navigation }) {
  const { outcome, failure, stale, limits } = test;
  const cautions = [...(stale ? ["Code that it ran has changed since, and is left out."] : []), ...limits];
  const places = failure?.frames.slice(-MOST_FRAMES).map(({ file, line }) => `${file}:${line}`) ?? [];
  return (
    <p class="account">
      <Outcome outcome={outcome} />
      {places.map((place, index) => (
        <button key={index} type="button" class="link" title="Trace this line" onClick={() => navigation.show(place)}>
          {visible(place)}
        </button>
      ))}
      {failure && <code title={failure.message.split("\n").map(visible).join("\n")}>{visible(failure.message)}</code>}
      {cautions.length > 0 && <small>{visible(cautions.join(" "))}</small>}
    </p>
  );
}
