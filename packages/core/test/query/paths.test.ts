import { expect, test } from "vitest";
import type { Transfer } from "../../src/graph/transfer.ts";
import { NONE } from "../../src/ir/unit.ts";
import { type Key, Keys } from "../../src/link/keys.ts";
import { Paths } from "../../src/query/paths.ts";

const keys = new Keys();
const [a, b] = [keys.member("a"), keys.member("b")];

function cross(transfer: Transfer, path: Key[], forward = true): string | undefined {
  const paths = new Paths(keys, [{}, transfer], 3);
  const crossed = paths.cross(1, paths.of(path), forward);
  if (crossed === NONE) return undefined;
  return paths
    .keysOf(crossed)
    .map((key) => keys.text(key))
    .join("");
}

test.each<[string, Transfer, Key[], string | undefined]>([
  ["a store pushes its key", { push: [a] }, [b], ".a.b"],
  ["a load pops its key", { pop: [a] }, [a, b], ".b"],
  ["a load of another key finds nothing", { pop: [a] }, [b], undefined],
  ["a load from a whole value finds all of it", { pop: [a] }, [], ""],
  ["a computation forgets structure", { derive: true }, [a, b], ""],
  ["what was overwritten does not pass", { except: [[a]] }, [a, b], undefined],
  ["what may only have been overwritten passes", { except: [[keys.position(0)]] }, [keys.anyElement], "[*]"],
  ["positions move", { window: keys.range(1), offset: 2 }, [keys.position(1)], "[3]"],
  ["positions outside the window stay behind", { window: keys.range(1), offset: 2 }, [keys.position(0)], undefined],
  ["the middle of a long path becomes a run", { push: [a, a] }, [b, b], `.a${keys.text(keys.run([a, b]))}.b`],
])("downstream, %s", (_, transfer, path, expected) => {
  expect(cross(transfer, path)).toBe(expected);
});

test.each<[string, Transfer, Key[], string | undefined]>([
  ["a load asks for its key", { pop: [a] }, [b], ".a.b"],
  ["a store of another key gave nothing", { push: [a] }, [b], undefined],
  ["positions move back", { window: keys.range(1), offset: 2 }, [keys.position(3)], "[1]"],
  ["what was overwritten came from elsewhere", { except: [[a]] }, [a], undefined],
])("upstream, %s", (_, transfer, path, expected) => {
  expect(cross(transfer, path, false)).toBe(expected);
});
