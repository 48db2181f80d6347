import { expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import type { FaultSubgraph } from "../../src/control/handover.ts";
import { isProblem } from "../../src/roles/dialogue.ts";
import { Places } from "../../src/roles/places.ts";

const GAP = "\n".repeat(40);
const FILES = {
  "src/shop.py": [
    "import math\nfrom os import (\n    path,\n    sep,\n    curdir,\n    pardir,\n    linesep,\n    devnull,\n)",
    "RATE = 3",
    "class Cart:\n    @staticmethod\n    def price(item):\n        return item.cart_price",
    "class Box:\n    def price(self):\n        return self.box_price",
    "def total(items):\n    return sum(items) * RATE",
  ].join(GAP),
  "src/fast.c": `#include <stdio.h>${GAP}#define LIMIT 4${GAP}int twice(int x) { return x + LIMIT; }\n`,
};
const LANDMARKS = ["import math", "devnull", "RATE = 3", "@staticmethod", "box_price", "sum(", "<stdio.h>", "LIMIT 4"];
const IMPORTS = ["import math", "devnull"];
const SUBGRAPH: FaultSubgraph = {
  functions: [
    {
      file: "src/shop.py",
      function: "Cart.price",
      line: 90,
      endLine: 92,
      code: [{ line: 92, text: "item.LIMIT" }],
      notes: [],
    },
  ],
  edges: [],
  tests: [],
};

async function shownFor(written: string) {
  const places = new Places(await graphOf(FILES));
  const found = places.find(written, SUBGRAPH);
  if (isProblem(found)) return found.problem;
  const excerpts = places.excerpts(found);
  return LANDMARKS.filter((landmark) => excerpts.some(({ text }) => text.includes(landmark)));
}

test.each([
  ["src/shop.py Cart.price", [...IMPORTS, "@staticmethod"]],
  ["`shop.py`, in `price()`", [...IMPORTS, "@staticmethod"]],
  ["src/shop.py::Box.price", [...IMPORTS, "box_price"]],
  ["Cart.price", [...IMPORTS, "@staticmethod"]],
  ["src/shop.py", [...IMPORTS, "@staticmethod"]],
  ["src/shop.py shop.total", [...IMPORTS, "sum("]],
  ["src/shop.py:49", [...IMPORTS, "RATE = 3"]],
  ["src/shop.py RATE", [...IMPORTS, "RATE = 3"]],
  ["src/fast.c LIMIT", ["<stdio.h>", "LIMIT 4"]],
  ["src/fast.c twice", ["<stdio.h>"]],
])("for %s the editor sees that place and the imports", async (written, landmarks) => {
  expect(await shownFor(written)).toEqual(landmarks);
});

test.each(["src/other.py missing", "src/shop.py missing", "src/shop.py:9999", "/etc/hostname"])(
  "%s names no place",
  async (written) => expect(await shownFor(written)).toMatch(/names no place.*src\/shop.py Cart.price/),
);

test.each([
  ["total", "src/shop.py total"],
  ["`Box.price()`", "src/shop.py Box.price"],
  ["LIMIT", "src/fast.c LIMIT"],
  ["twice in fast.c", "src/fast.c twice"],
  ["src/shop.py RATE", undefined],
  ["price", undefined],
  ["missing", undefined],
])("the definition of %s is %s", async (written, expected) => {
  const found = new Places(await graphOf(FILES)).definition(written, SUBGRAPH);
  expect(found && `${found.file} ${found.name}`).toBe(expected);
});
