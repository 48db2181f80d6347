/**
 * The strongly connected components of a graph (Tarjan 1972). Each comes after all that it leads to, and lists its
 * members in the order in which the search left them.
 */
export function components(successors: readonly (readonly number[])[]): number[][] {
  const count = successors.length;
  const found: number[][] = [];
  const entered = new Int32Array(count);
  const lowest = new Int32Array(count);
  const next = new Int32Array(count);
  const placed = new Uint8Array(count);
  const left: number[] = [];
  let clock = 0;
  for (let start = 0; start < count; start++) {
    const path = entered[start] ? [] : [start];
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (!entered[node]) entered[node] = lowest[node] = ++clock;
      const successor = successors[node][next[node]];
      if (successor !== undefined && !entered[successor]) path.push(successor);
      else if (successor !== undefined) {
        if (!placed[successor]) lowest[node] = Math.min(lowest[node], lowest[successor]);
        next[node]++;
      } else {
        path.pop();
        left.push(node);
        if (lowest[node] < entered[node]) continue;
        const members = left.splice(left.findLastIndex((other) => entered[other] < entered[node]) + 1);
        for (const member of members) placed[member] = 1;
        found.push(members);
      }
    }
  }
  return found;
}
