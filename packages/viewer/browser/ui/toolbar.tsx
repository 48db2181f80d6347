/** What the picture answers, what it leaves out, and the switches that change it. */
import type { Verdict } from "@dtg/core";
import { MOST_STATES, type Scene } from "../protocol.ts";
import { counted } from "../text.ts";
import type { Navigation } from "./address.ts";

/** In place of an item's id, selects the list of gaps. */
export const GAPS = "gaps";

const DIRECTIONS = { upstream: "Upstream", both: "Both", downstream: "Downstream" } as const;
const VERDICTS: Readonly<Record<Verdict, string>> = {
  found: "The value gets there. This is one way.",
  none: "The search finished, and the value does not get there.",
  unknown: "No way was found, but the search met gaps.",
};

interface SwitchProps {
  readonly label: string;
  readonly about: string;
  readonly isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Switch({ label, about, isOn, onChange }: SwitchProps) {
  return (
    <label title={about}>
      <input type="checkbox" checked={isOn} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}

interface Props {
  readonly scene?: Scene;
  /** `scene` answers an earlier view. */
  readonly isBusy: boolean;
  readonly navigation: Navigation;
}

export function Toolbar({ scene, isBusy, navigation }: Props) {
  const showsGaps = navigation.selected === GAPS;
  const { view, change } = navigation;
  const crossings = scene?.links.filter(({ crossing }) => crossing).length ?? 0;
  const idle = scene?.nodes.filter((node) => node.kind === "state" && node.isIdle).length ?? 0;
  const states = scene?.nodes.filter(({ kind }) => kind === "state").length ?? 0;
  return (
    <div class="toolbar">
      {view.to ? (
        <button type="button" onClick={() => navigation.show(view.of)}>
          Back to the lineage
        </button>
      ) : (
        <div class="joined">
          {(["upstream", "both", "downstream"] as const).map((direction) => (
            <button
              key={direction}
              type="button"
              aria-pressed={view.direction === direction}
              onClick={() => change({ direction, expansions: [] })}
            >
              {DIRECTIONS[direction]}
            </button>
          ))}
        </div>
      )}
      <Switch
        label="Temporaries"
        about="Draw the unnamed values within expressions, which arrows otherwise pass through"
        isOn={view.showsTemporaries}
        onChange={(showsTemporaries) => change({ showsTemporaries })}
      />
      {view.folded.length > 0 && (
        <button type="button" onClick={() => change({ folded: [] })}>
          Unfold all
        </button>
      )}
      {scene && (
        <div class="status" role="status">
          {scene.verdict && !isBusy && (
            <span>
              <b class={`verdict ${scene.verdict}`}>{scene.verdict}</b> {VERDICTS[scene.verdict]}
            </span>
          )}
          <span>
            {counted(states, "state")}
            {idle > 0 && ` (${idle} not exercised)`}
            {crossings > 0 && `, ${counted(crossings, "crossing")}`}
            {scene.hasMore && "; there are more"}
          </span>
          {scene.hasMore && (
            <button type="button" onClick={() => change({ size: Math.min(view.size * 2, MOST_STATES) })}>
              Show more
            </button>
          )}
          {scene.gapCount > 0 && (
            <button type="button" aria-pressed={showsGaps} onClick={() => navigation.select(showsGaps ? "" : GAPS)}>
              {counted(scene.gapCount, "gap")}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
