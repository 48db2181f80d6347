/** The view and the selection live in the URL's hash, so a link or the Back button restores them. */
import { useEffect, useState } from "preact/hooks";
import { type Choice, type Expansion, FIRST_SIZE, MOST_STATES, type View } from "../protocol.ts";

export interface Address {
  readonly view: View;
  /** The id of an item or of a function, or empty. */
  readonly selected: string;
}

const DIRECTIONS = ["upstream", "downstream"] as const;

/** Whatever makes no sense is left at its default. */
function parse(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  const size = Math.trunc(Number(fields.get("size")));
  const expansions = [...fields].flatMap(([name, state]): Expansion[] =>
    DIRECTIONS.filter((direction) => direction === name).map((direction) => ({ direction, state })),
  );
  const view: View = {
    of: fields.get("of") ?? "",
    to: fields.get("to") ?? "",
    direction: DIRECTIONS.find((direction) => direction === fields.get("direction")) ?? "both",
    size: size > 0 ? Math.min(size, MOST_STATES) : FIRST_SIZE,
    showsTemporaries: fields.has("temporaries"),
    test: fields.get("test") ?? "",
    onlyFailing: fields.has("failing") && !fields.get("test"),
    showsIdle: fields.has("idle"),
    expansions,
    folded: fields.getAll("fold"),
  };
  return { view, selected: fields.get("select") ?? "" };
}

function format({ view, selected }: Address): string {
  const fields = [
    ["of", view.of],
    ["to", view.to],
    ["direction", view.direction === "both" ? "" : view.direction],
    ["size", view.size === FIRST_SIZE ? "" : String(view.size)],
    ["temporaries", view.showsTemporaries ? "1" : ""],
    ["test", view.test],
    ["failing", view.onlyFailing ? "1" : ""],
    ["idle", view.showsIdle ? "1" : ""],
    ...view.expansions.map(({ direction, state }) => [direction, state]),
    ...view.folded.map((id) => ["fold", id]),
    ["select", selected],
  ].filter(([, value]) => value !== "");
  // The opening screen needs a hash of its own, since none at all means the page's start.
  const text = String(new URLSearchParams(fields.length > 0 ? fields : [["of", ""]]));
  return `#${text.replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
}

/** Browsers refuse this in a sandboxed frame, and when a key that is held down asks too often. The page goes on. */
function record(hash: string, how: "pushState" | "replaceState"): void {
  try {
    history[how](null, "", hash);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function useAddress(start: string) {
  const current = () => parse(location.hash || `#${new URLSearchParams({ of: start })}`);
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = () => setAddress(current());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  const go = (next: Address, how: "pushState" | "replaceState") => {
    setAddress(next);
    record(format(next), format(next) === format(current()) ? "replaceState" : how);
  };
  const change = (changes: Partial<View>, selected = address.selected) =>
    go({ view: { ...address.view, ...changes }, selected }, "pushState");
  const { view } = address;
  return {
    ...address,
    change,
    /** Starts a new picture: a lineage, or with `to` a flow. */
    show: (of: string, to = "", choice?: Choice) =>
      change({ ...choice, of, to, size: FIRST_SIZE, expansions: [], folded: [] }, ""),
    select: (selected: string) => go({ view, selected }, "replaceState"),
    expand: (expansion: Expansion) => change({ expansions: [...view.expansions, expansion] }, expansion.state),
    fold: (id: string) => change({ folded: [...view.folded, id] }, id),
    unfold: (id: string) => change({ folded: view.folded.filter((other) => other !== id) }, id),
  };
}

export type Navigation = ReturnType<typeof useAddress>;
