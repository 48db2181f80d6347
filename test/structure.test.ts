import { describe, expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const SHAPES = `import abc

class Shape(abc.ABC):
    """Anything with an area."""
    def __init__(self, name: str):
        self.name = name

class Square(Shape):
    sides = 4
    def area(self, side):
        if side < 0:
            raise ValueError(side)
        try:
            total = scale(side)
        except TypeError:
            total = 0
        return total

def scale(value):
    """Squares a number."""
    return value * value
`;

const COUNTER = `struct counter { int total; const char *name; };
int count(struct counter *c, int n) {
  while (n > 0)
    c->total += n--;
  return c->total;
}
`;

describe("functions", () => {
  test("have their class, parameters, states and calls", async () => {
    const graph = await graphOf({ "shapes.py": SHAPES });
    const functions = [...graph.functions()];
    const area = functions.find(({ name }) => name === "shapes.Square.area");
    expect(area).toMatchObject({
      id: "shapes.py::Square.area",
      owner: "shapes.py::shapes.Square#class",
      parameters: ["self", "side"],
      location: { file: "shapes.py", line: 10, endLine: 17 },
      calls: [{ callee: "shapes.py::scale", site: { line: 14 }, confidence: "exact" }],
    });
    const own = [...graph.nodes()].filter(({ metadata }) => metadata.function === "shapes.Square.area");
    expect(area?.states).toEqual(own.map(({ id }) => id));
    expect(functions.find(({ name }) => name === "shapes.scale")).toMatchObject({
      owner: null,
      summary: "Squares a number.",
    });
  });
});

describe("blocks", () => {
  test("show a test, a throw and a handler", async () => {
    const graph = await graphOf({ "shapes.py": SHAPES });
    const blocks = [...graph.blocks()].filter((block) => block.function === "shapes.py::Square.area");
    const byId = new Map(blocks.map((block) => [block.id, block]));
    expect(blocks[0].test).toMatchObject({ line: 11 });
    expect(byId.get(blocks[0].successors[0])).toMatchObject({
      guard: ["side < 0"],
      exit: "throw",
      location: { line: 12, endLine: 12 },
    });
    const [result] = graph.select("ret:scale");
    const calling = blocks.filter(({ states }) => states.includes(result.id));
    expect(calling).toMatchObject([{ guard: ["not (side < 0)"], location: { line: 14 } }]);
    expect(byId.has(calling[0].handler ?? "")).toBe(true);
    expect(blocks.filter(({ exit }) => exit === "return")).toMatchObject([{ location: { endLine: 17 } }]);
  });

  test("show a macro with two definitions as a choice", async () => {
    const source = `#ifdef FAST\n#define rare(x) hint(x)\n#else\n#define rare(x) (x)\n#endif\nint f(int a) { if (rare(a)) return 1; return 0; }\n`;
    const guards = [...(await graphOf({ "f.c": source })).blocks()].flatMap(({ guard }) => guard);
    expect(guards).toContain("#if(!defined(FAST)) ? a : hint(a)");
  });

  test("of a C loop lead back to its test", async () => {
    const blocks = [...(await graphOf({ "count.c": COUNTER })).blocks()];
    const head = blocks.find((block) => block.test?.line === 3);
    const body = blocks.find(({ id }) => id === head?.successors[0]);
    expect(body).toMatchObject({ guard: ["n > 0"], location: { line: 4 }, successors: [head?.id] });
  });
});

test("classes have their bases, members and fields, and so have structs", async () => {
  const graph = await graphOf({ "shapes.py": SHAPES, "count.c": COUNTER });
  expect([...graph.classes()]).toMatchObject([
    { name: "shapes.Shape", summary: "Anything with an area.", bases: [], outsideBases: ["abc.ABC"] },
    { name: "shapes.Square", bases: ["shapes.py::shapes.Shape#class"], members: ["sides", "area"] },
    {
      language: "c",
      location: { file: "count.c", line: 1 },
      fields: [
        { name: "total", type: "int" },
        { name: "name", type: "const char *" },
      ],
    },
  ]);
});
