/** The drawing in a frame that pans and zooms, with one stop for the Tab key and arrow keys within. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box, Item, Layout, Point, Scene, View } from "../protocol.ts";
import { actionsOn } from "./actions.ts";
import type { Navigation } from "./address.ts";
import { Camera, centreOf } from "./camera.ts";
import { Drawing } from "./drawing.tsx";
import { isShortcut } from "./keys.ts";

interface Props {
  readonly scene: Scene;
  /** The view that `scene` answers. */
  readonly view: View;
  readonly item?: Item;
  readonly navigation: Navigation;
}

const ZOOM_STEP = 1.25;
const PAN_STEP = 80;
const HEADINGS: ReadonlyMap<string, Point> = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/** Left and right follow the arrows where there are any. Otherwise the nearest item that way is taken. */
function neighbour({ nodes, links, layout }: Scene, item: Item, heading: Point): string | undefined {
  const start = centreOf(layout.boxes.get(item.id) as Box);
  const nearest = (ids: readonly string[]) => {
    const ranked = ids.flatMap((id) => {
      const { x, y } = centreOf(layout.boxes.get(id) as Box);
      const along = (x - start.x) * heading.x + (y - start.y) * heading.y;
      const across = Math.abs((x - start.x) * heading.y + (y - start.y) * heading.x);
      return along > 1 ? [{ id, cost: along + 4 * across }] : [];
    });
    return ranked.sort((a, b) => a.cost - b.cost)[0]?.id;
  };
  const joined =
    item.kind === "link"
      ? [item.from, item.to]
      : links.filter(({ from, to }) => from === item.id || to === item.id).map(({ id }) => id);
  return (heading.x === 0 ? undefined : nearest(joined)) ?? nearest([...nodes, ...links].map(({ id }) => id));
}

export function Canvas({ scene, view, item, navigation }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | undefined>(undefined);
  const drawn = useRef<{ readonly layout: Layout; readonly question: string; readonly size: number } | undefined>(
    undefined,
  );
  const { layout } = scene;
  const box = item && layout.boxes.get(item.id);

  useLayoutEffect(() => {
    if (!frame.current || !world.current) return;
    camera.current ??= new Camera(frame.current, world.current);
    // An expansion leaves its state where it is. Any other change makes a new picture, and whoever asked for more sees all.
    const question = JSON.stringify({ ...view, expansions: [] });
    const before = item && drawn.current?.question === question ? drawn.current.layout.boxes.get(item.id) : undefined;
    const added = scene.nodes.filter(({ id }) => !drawn.current?.layout.boxes.has(id));
    if (before && box) {
      camera.current.follow(before, box);
      for (const { id } of added.toReversed()) camera.current.reveal(layout.boxes.get(id) as Box);
    } else camera.current.fit(layout, view.size > (drawn.current?.size ?? Infinity) ? undefined : box);
    drawn.current = { layout, question, size: view.size };
  }, [scene]);
  useLayoutEffect(() => {
    if (box) camera.current?.reveal(box);
  }, [box]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (isShortcut(event)) return;
    const heading = HEADINGS.get(event.key);
    const action = item && actionsOn(item, scene, navigation).find(({ key }) => key === event.key);
    if (heading && event.shiftKey) camera.current?.pan(-heading.x * PAN_STEP, -heading.y * PAN_STEP);
    else if (heading && item) navigation.select(neighbour(scene, item, heading) ?? item.id);
    else if (action) action.run?.();
    else if (event.key === "+" || event.key === "=") camera.current?.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.current?.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") camera.current?.fit(layout);
    else return;
    event.preventDefault();
  };
  const onClick = ({ target }: MouseEvent) => {
    const id = target instanceof Element ? target.closest("[data-item]")?.getAttribute("data-item") : undefined;
    if (id) navigation.select(id);
    // The button that was pressed may be gone from the next picture, and the keys with it.
    frame.current?.focus();
  };
  return (
    <div class="stage">
      <div
        id="canvas"
        ref={frame}
        role="application"
        aria-label="Graph. Arrow keys move between states and edges."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the graph takes keys of its own
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div class="world" ref={world}>
          <Drawing scene={scene} navigation={{ ...navigation, selected: item?.id ?? "" }} />
        </div>
      </div>
      <div class="zoom joined">
        <button type="button" aria-label="Zoom out" onClick={() => camera.current?.zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={() => camera.current?.fit(layout)}>
          Fit
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => camera.current?.zoom(ZOOM_STEP)}>
          +
        </button>
      </div>
    </div>
  );
}
