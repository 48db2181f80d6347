/** Places states from left to right with dagre, each function's inside a frame. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Box, FunctionInfo, Layout, LinkItem, NodeItem, Point } from "../protocol.ts";
import { shortName, visible } from "../text.ts";

/** In pixels. They agree with styles/drawing.css, whose labels are monospaced and cut to fit. */
const NODE = { height: 44, character: 7.9, padding: 26, least: 116, most: 200 };
const LABEL = { height: 20, character: 6.7, padding: 12, most: 130, crossing: 84 };
const FRAME = { character: 7.3, padding: 56, most: 260, side: 12, top: 26, bottom: 10 };
const SPACING = { rankdir: "LR", ranksep: 26, nodesep: 14, edgesep: 22, marginx: 8, marginy: 20 } as const;

const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
const columns = (text: string): number => visible(text).length + (text.match(WIDE)?.length ?? 0);

function nodeWidth({ label, kind }: NodeItem): number {
  return Math.min(
    Math.max((columns(label) + (kind === "fold" ? 2 : 0)) * NODE.character + NODE.padding, NODE.least),
    NODE.most,
  );
}

function labelWidth({ label, crossing, fold }: LinkItem): number {
  if (crossing && !fold) return (crossing.join("").length + 3) * LABEL.character + LABEL.padding + 6;
  const extra = (fold ? 20 : 0) + (crossing ? LABEL.crossing : 0);
  return Math.min(columns(label) * LABEL.character + LABEL.padding, LABEL.most) + extra;
}

const frameWidth = ({ name }: FunctionInfo): number =>
  Math.min(columns(shortName(name)) * FRAME.character + FRAME.padding, FRAME.most);

export function layOut(nodes: readonly NodeItem[], links: readonly LinkItem[]): Layout {
  // Dagre keeps names as keys of plain objects, so it is given numbers and never users' text.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const keyOf = (id: string) => keys.get(id) as string;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ compound: true, multigraph: true });
  graph.setGraph({ ...SPACING });
  const groups = new Map<string, { key: string; owner: FunctionInfo; members: NodeItem[] }>();
  for (const node of nodes) {
    graph.setNode(keyOf(node.id), { width: nodeWidth(node), height: NODE.height });
    if (node.kind !== "state" || !node.owner) continue;
    const group = groups.get(node.owner.id) ?? { key: `f${groups.size}`, owner: node.owner, members: [] };
    groups.set(node.owner.id, group);
    if (group.members.push(node) === 1) graph.setNode(group.key, { width: 0, height: 0 });
    graph.setParent(keyOf(node.id), group.key);
  }
  for (const { owner, members } of groups.values()) {
    const isChain = links.some(
      ({ from, to }) => from !== to && [from, to].every((id) => members.some((one) => one.id === id)),
    );
    // A frame of one column must still have room for its name.
    if (!isChain)
      for (const member of members)
        graph.node(keyOf(member.id)).width = Math.max(nodeWidth(member), frameWidth(owner) - 2 * FRAME.side);
  }
  for (const [index, link] of links.entries()) {
    const size = { width: labelWidth(link), height: LABEL.height, labelpos: "c" } as const;
    graph.setEdge(keyOf(link.from), keyOf(link.to), { ...size }, `e${index}`);
  }
  layout(graph);

  const boxes = new Map(nodes.map(({ id }) => [id, cornered(graph.node(keyOf(id)))]));
  const boxOf = (id: string) => boxes.get(id) as Box;
  const routes = new Map<string, Point[]>();
  for (const [index, link] of links.entries()) {
    const edge = graph.edge(keyOf(link.from), keyOf(link.to), `e${index}`);
    const [from, to] = [boxOf(link.from), boxOf(link.to)];
    const size = { width: labelWidth(link), height: LABEL.height };
    const label = cornered(
      from === to ? { ...size, x: from.x + from.width / 2, y: from.y + from.height + 20 } : { ...edge, ...size },
    );
    boxes.set(link.id, label);
    routes.set(link.id, from === to ? loop(from, label) : route(from, to, edge.points?.slice(1, -1) ?? []));
  }
  const frames = [...groups.values()].map(({ owner, members }) => {
    const inside = new Set(members.map(({ id }) => id));
    const labels = links.filter(({ from, to }) => inside.has(from) && from === to);
    return { owner, box: around([...members, ...labels].map(({ id }) => boxOf(id))) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes, routes, frames };
}

function cornered({ x = 0, y = 0, width, height }: Partial<Point> & Pick<Box, "width" | "height">): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Leaves and arrives at the middle of a side. An arrow that closes a cycle runs from right to left. */
function route(from: Box, to: Box, bends: readonly Point[]): Point[] {
  const isForward = from.x < to.x;
  const side = ({ x, y, width, height }: Box, isRight: boolean) => ({
    x: isRight ? x + width : x,
    y: y + height / 2 + (isForward ? 0 : -height / 4),
  });
  const ends = [side(from, isForward), side(to, !isForward)];
  // Dagre bends an arrow at the border of a frame too, which leaves it no room to turn.
  const hasRoom = (bend: Point) => ends.every(({ x }) => Math.abs(x - bend.x) > SPACING.ranksep * 0.75);
  return [ends[0], ...bends.filter(hasRoom), ends[1]];
}

function loop({ x, y, width, height }: Box, label: Box): Point[] {
  const [bottom, middle] = [y + height, label.y + label.height / 2];
  return [
    { x: x + width - 8, y: bottom },
    { x: x + width / 2, y: middle },
    { x: x + 8, y: bottom + 4 },
  ];
}

function around(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x)) - FRAME.side;
  const y = Math.min(...boxes.map((box) => box.y)) - FRAME.top;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + FRAME.side;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + FRAME.bottom;
  return { x, y, width: right - x, height: bottom - y };
}
