/** The fields and the source of the selected item, and the gaps of the whole scene. */
import type { EdgeRecord, Location } from "@dtg/core";
import { useState } from "preact/hooks";
import type { Choice, Item, LinkItem, Scene } from "../protocol.ts";
import { counted, languageName, visible } from "../text.ts";
import { actionsOn } from "./actions.ts";
import type { Navigation } from "./address.ts";
import { edgeFields, type Field, locationOf, stateFields } from "./fields.ts";
import { Tag } from "./language.tsx";
import { Source } from "./source.tsx";

/** A folded function may be passed in hundreds of ways. */
const MOST_WAYS = 8;

type Show = (location: Location) => void;

function Place({ location, show }: { readonly location: Location; readonly show: Show }) {
  return (
    <button type="button" class="link" onClick={() => show(location)}>
      {visible(`${location.file}:${location.line}`)}
    </button>
  );
}

function Fields({ fields, show }: { readonly fields: readonly Field[]; readonly show: Show }) {
  return (
    <dl>
      {fields.map(({ name, values }) => (
        <div key={name}>
          <dt>{name}</dt>
          {values.map((value, index) => (
            <dd key={index}>{typeof value === "string" ? visible(value) : <Place location={value} show={show} />}</dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

function Ways({ link, step, choose }: { link: LinkItem; step: EdgeRecord; choose(step: EdgeRecord): void }) {
  if (link.ways.flat().length === 1) return null;
  return (
    <div class="ways">
      {link.ways.slice(0, MOST_WAYS).map((way, index) => (
        <ol key={index} aria-label="The edges that this arrow stands for">
          {way.map((edge) => (
            <li key={edge.id}>
              <button type="button" aria-pressed={edge === step} onClick={() => choose(edge)}>
                {edge.op} <small>{edge.ref.line}</small>
              </button>
            </li>
          ))}
        </ol>
      ))}
      {link.ways.length > MOST_WAYS && <p>and {counted(link.ways.length - MOST_WAYS, "more way")}</p>}
    </div>
  );
}

/** Each name is isolated, or two that are written from right to left would change places round the arrow. */
function Title({ item, scene: { nodes } }: { readonly item: Item; readonly scene: Scene }) {
  if (item.kind !== "link") return <code>{visible(item.label)}</code>;
  const [from, to] = [item.from, item.to].map((end) => visible(nodes.find(({ id }) => id === end)?.label ?? ""));
  return (
    <code>
      <bdi>{from}</bdi> → <bdi>{to}</bdi>
    </code>
  );
}

/** Its parent gives it the item's id as key, so what was chosen here goes with the item. */
export function Details({ item, scene, navigation }: { item: Item; scene: Scene; navigation: Navigation }) {
  const link = item.kind === "fold" ? scene.links.find(({ from, to }) => from === item.id || to === item.id) : item;
  const steps = link?.kind === "link" ? link.ways.flat() : [];
  const [stepId, setStepId] = useState<string>();
  const [place, setPlace] = useState<Location>();
  const step =
    steps.find(({ id }) => id === stepId) ??
    steps.find(({ plane }) => plane === "ffi" || plane === "runtime") ??
    steps[0];
  const choose = ({ id }: EdgeRecord) => {
    setStepId(id);
    setPlace(undefined);
  };
  return (
    <section class="details" aria-label="Details">
      <div class="facts">
        <h2 aria-live="polite">
          {item.kind === "state" && <Tag language={item.record.metadata.language} />}
          <Title item={item} scene={scene} />
          {item.kind === "link" && item.crossing && (
            <span class="pill">{item.crossing.map(languageName).join(" → ")}</span>
          )}
          {item.kind !== "fold" && item.isIdle && <small>not exercised</small>}
        </h2>
        <div class="actions">
          {actionsOn(item, scene, navigation).map(({ label, key, run }) => (
            <button key={key} type="button" disabled={!run} title={`Key: ${key}`} onClick={run}>
              {visible(label)}
            </button>
          ))}
        </div>
        {link?.kind === "link" && <Ways link={link} step={step} choose={choose} />}
        <Fields fields={item.kind === "state" ? stateFields(item) : edgeFields(step)} show={setPlace} />
      </div>
      <Source
        location={place ?? (item.kind === "state" ? locationOf(item.record) : step.ref)}
        choice={navigation.view}
      />
    </section>
  );
}

export function Gaps({ scene: { gaps, gapCount }, choice }: { readonly scene: Scene; readonly choice: Choice }) {
  const [place, setPlace] = useState<Location>();
  return (
    <section class="details" aria-label="Gaps">
      <div class="facts">
        <h2>Where the search lost sight of the value</h2>
        <ul class="gaps">
          {gaps.map(({ reason, message, location }, index) => (
            <li key={index}>
              <Place location={location} show={setPlace} /> {visible(message)} <small>{visible(reason)}</small>
            </li>
          ))}
        </ul>
        {gapCount > gaps.length && <p>and {counted(gapCount - gaps.length, "more gap")}</p>}
      </div>
      <Source location={place ?? gaps[0].location} choice={choice} />
    </section>
  );
}
