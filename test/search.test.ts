/** What the search knows beyond edges: classes of receivers, scopes, and where paths were cut short. */
import { checkGraph } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

describe("a method that subclasses inherit", () => {
  // The padding spends the budget for copies, so that `render` is analysed once for all its callers.
  const padding = Array.from({ length: 300 }, (_, at) => `        self.pad = self.pad + ${at}`).join("\n");
  const PROGRAM = `
class Page:
    def render(self, value):
${Array(20).fill(padding).join("\n")}
        self.finish(value)
    def finish(self, value):
        plain(value)

class Report(Page):
    def finish(self, value):
        fancy(value)

def show_page(value):
    Page().render(value)

def show_report(value):
    Report().render(value)

def show_any(page: Page, value):
    page.render(value)
`;

  test.each([
    ["show_page", "plain", "found"],
    ["show_page", "fancy", "none"],
    ["show_report", "fancy", "found"],
    ["show_any", "fancy", "found"],
  ])("leads from %s to %s: %s", async (caller, callee, verdict) => {
    const graph = await graphOf({ "main.py": PROGRAM });
    expect(graph.flow({ from: `param:${caller}.value`, to: `arg:${callee}` }).verdict).toBe(verdict);
  });
});

test("one call's scope leaves out what later calls do with its result", async () => {
  const graph = await graphOf({
    "main.py": `
def draw(colour, place):
    put(place)
    return colour

def twice():
    draw(0, draw(1, 2))
`,
  });
  const question = { from: "param:draw.colour", to: "arg:put" };
  expect(graph.flow(question)).toMatchObject({ verdict: "found", scope: "program" });
  expect(graph.flow({ ...question, scope: "call" })).toMatchObject({ verdict: "none", scope: "call" });
  expect(graph.flow({ from: "param:draw.place", to: "arg:put", scope: "call" }).verdict).toBe("found");
});

test("a witness that holds only because paths were cut short is no proof", async () => {
  const fills = Array.from({ length: 120 }, (_, at) => `    box.inner.part${at} = value`).join("\n");
  const graph = await graphOf({
    "main.py": `def fill(box, value):\n${fills}\n    use(box.inner.other)\n    check(box.inner.part0)\n`,
  });
  const answer = graph.flow({ from: "param:fill.value", to: "arg:use", budget: 100_000 });
  expect(answer.verdict).not.toBe("found");
  expect(graph.flow({ from: "param:fill.value", to: "arg:check" }).verdict).toBe("found");
});

test("outside code that is given a struct writes only that struct's members", async () => {
  const graph = await graphOf({
    "main.c": `
struct first { int depth; };
struct second { int width; };
void run(void *context, int value, int kind) {
    struct first *first = context;
    struct second *second = context;
    if (kind) configure(first, value);
    use_depth(first->depth);
    use_width(second->width);
}`,
  });
  expect(graph.flow({ from: "param:run.value", to: "arg:use_depth" }).verdict).toBe("found");
  expect(graph.flow({ from: "param:run.value", to: "arg:use_width" }).verdict).toBe("none");
});

test("calling a built-in constructor on an existing object changes it, and leaves its parameter alone", async () => {
  const graph = await graphOf({
    "main.py": "class Text(str):\n    def reset(self, value):\n        self.__init__(value)\nText().reset(1)\n",
  });
  expect(checkGraph(graph)).toEqual([]);
  expect(graph.flow({ from: "param:reset.value", to: "param:reset.self", scope: "call" }).verdict).toBe("none");
});
