/** What can be done with an item. The details show each as a button, and the canvas gives it its key. */
import type { Item, Scene } from "../protocol.ts";
import { shortName } from "../text.ts";
import type { Navigation } from "./address.ts";
import { canFold } from "./drawing.tsx";

export interface Action {
  readonly label: string;
  readonly key: string;
  /** Absent if there is nothing for it to do. */
  readonly run?: () => void;
}

export function actionsOn(item: Item, scene: Scene, navigation: Navigation): Action[] {
  const owner = item.kind === "link" ? item.fold : item.owner;
  const folding: Action[] = [];
  if (owner && navigation.view.folded.includes(owner.id))
    folding.push({ label: `Unfold ${shortName(owner.name)}`, key: "f", run: () => navigation.unfold(owner.id) });
  else if (owner && canFold(scene, owner))
    folding.push({ label: `Fold ${shortName(owner.name)}`, key: "f", run: () => navigation.fold(owner.id) });
  if (item.kind !== "state") return folding;
  const expansions = (["upstream", "downstream"] as const).map((direction) => ({
    label: `Expand ${direction}`,
    key: direction === "upstream" ? "[" : "]",
    run: item.beyond[direction] === 0 ? undefined : () => navigation.expand({ state: item.id, direction }),
  }));
  const { of } = navigation.view;
  const isOnlyUpstream = item.beyond.downstream === "unsought" && item.beyond.upstream !== "unsought";
  const flow: Action = isOnlyUpstream
    ? { label: "Flow from here", key: "h", run: () => navigation.show(item.id, of) }
    : { label: "Flow to here", key: "h", run: () => navigation.show(of, item.id) };
  const trace = { label: "Trace from here", key: "t", run: () => navigation.show(item.id) };
  return [...expansions, trace, ...(item.isOrigin ? [] : [flow]), ...folding];
}
