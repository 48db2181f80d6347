/** A scene as elements: frames at the back, arrows in SVG, then states and labels as buttons. */
import type { Direction } from "@dtg/core";
import type { Box, FunctionInfo, LinkItem, NodeItem, Point, Scene, StateItem } from "../protocol.ts";
import { baseName, counted, fitted, languageName, shortName, visible } from "../text.ts";
import type { Navigation } from "./address.ts";
import { lookOf, Tag } from "./language.tsx";
import { marksOf } from "./marks.ts";

interface Placed<T> {
  readonly item: T;
  readonly box: Box;
  readonly navigation: Navigation;
}

const placed = ({ x, y, width, height }: Box) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** Level at each point, so that an arrow meets a box squarely. */
function curve(points: readonly Point[]): string {
  const pieces = points.map(({ x, y }, index) => {
    if (index === 0) return `M${x} ${y}`;
    const before = points[index - 1];
    const middle = (before.x + x) / 2;
    return `C${middle} ${before.y} ${middle} ${y} ${x} ${y}`;
  });
  return pieces.join("");
}

/** A function whose every drawn state was asked for has nothing to fold. */
export function canFold(scene: Scene, owner: FunctionInfo): boolean {
  return scene.nodes.some((node) => node.kind === "state" && node.owner?.id === owner.id && !node.isOrigin);
}

export function Drawing({ scene, navigation }: { readonly scene: Scene; readonly navigation: Navigation }) {
  const { layout, nodes, links } = scene;
  const boxOf = (id: string) => layout.boxes.get(id) as Box;
  const { selected, view } = navigation;
  return (
    <>
      {layout.frames.map(({ owner, box }) => (
        <div key={owner.id} class={`frame ${lookOf(owner.language)}`} style={placed(box)}>
          <span title={visible(`${owner.name} in ${owner.file}`)}>{visible(shortName(owner.name))}</span>
          {view.folded.includes(owner.id) ? (
            <FrameButton verb="Unfold" owner={owner} onClick={() => navigation.unfold(owner.id)} />
          ) : (
            canFold(scene, owner) && <FrameButton verb="Fold" owner={owner} onClick={() => navigation.fold(owner.id)} />
          )}
        </div>
      ))}
      <svg width={layout.width} height={layout.height} aria-hidden="true">
        <defs>
          {["plain", "crossing", "runtime", "apart", "lit"].map((name) => (
            <marker
              key={name}
              id={`head-${name}`}
              viewBox="0 0 8 8"
              refX="7"
              refY="4"
              markerWidth="9"
              markerHeight="9"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 0L8 4L0 8z" />
            </marker>
          ))}
        </defs>
        {links.map((link) => {
          const path = curve(layout.routes.get(link.id) ?? []);
          const isLit = [link.id, link.from, link.to].includes(selected);
          return (
            <g key={link.id} class={`arrow ${marksOf(link).classes} ${isLit ? "lit" : ""}`} data-item={link.id}>
              <path class="reach" d={path} />
              <path class="line" d={path} />
            </g>
          );
        })}
      </svg>
      {links.map((link) => (
        <Label key={link.id} item={link} box={boxOf(link.id)} navigation={navigation} />
      ))}
      {nodes.map((node) => (
        <Node key={node.id} item={node} box={boxOf(node.id)} navigation={navigation} />
      ))}
    </>
  );
}

function FrameButton({ verb, owner, onClick }: { verb: string; owner: FunctionInfo; onClick(): void }) {
  return (
    <button type="button" tabIndex={-1} aria-label={visible(`${verb} ${owner.name}`)} onClick={onClick}>
      {verb.toLowerCase()}
    </button>
  );
}

function Label({ item, box, navigation }: Placed<LinkItem>) {
  const { classes, words } = marksOf(item);
  const crossing = item.crossing?.map(languageName).join(" → ");
  const text = item.fold ? [`ƒ ${item.label}`, ...(crossing ? [crossing] : [])].join(" · ") : (crossing ?? item.label);
  return (
    <button
      type="button"
      class={`label ${classes}`}
      style={placed(box)}
      tabIndex={-1}
      data-item={item.id}
      title={visible([text, ...words].join(", "))}
      aria-pressed={navigation.selected === item.id}
    >
      <span>{visible(text)}</span>
    </button>
  );
}

function Node({ item, box, navigation }: Placed<NodeItem>) {
  const { classes, words } = marksOf(item);
  const { language } = item.kind === "state" ? item.record.metadata : item.owner;
  const name = item.kind === "state" ? item.record.name : item.owner.name;
  return (
    <div class={`node ${lookOf(language)} ${classes}`} style={placed(box)}>
      <button
        type="button"
        tabIndex={-1}
        data-item={item.id}
        title={visible([name, languageName(language), ...words].join(", "))}
        aria-pressed={navigation.selected === item.id}
      >
        <code>{fitted(item.kind === "fold" ? `ƒ ${item.label}` : item.label)}</code>
        <small>
          <Tag language={language} />
          <span>{item.kind === "state" ? caption(item) : "folded"}</span>
        </small>
      </button>
      {item.kind === "state" &&
        (["upstream", "downstream"] as const).map((direction) => (
          <More key={direction} item={item} direction={direction} navigation={navigation} />
        ))}
    </div>
  );
}

function caption({ record: { kind, metadata }, owner }: StateItem): string {
  if (!owner) return visible(`${baseName(metadata.file)}:${metadata.span.line}`);
  return kind === "parameter" ? "parameter" : `line ${metadata.span.line}`;
}

function More({ item, direction, navigation }: { item: StateItem; direction: Direction; navigation: Navigation }) {
  const count = item.beyond[direction];
  if (count === "unsought" || count === 0) return null;
  return (
    <button
      type="button"
      class={`more ${direction}`}
      tabIndex={-1}
      title={`${counted(count, "more state")} ${direction}`}
      onClick={() => navigation.expand({ state: item.id, direction })}
    >
      +{count > 99 ? "99" : count}
    </button>
  );
}
