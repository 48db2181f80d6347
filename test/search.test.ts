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

describe("a value in more parts of one object than are kept apart", () => {
  const entries = Array.from({ length: 400 }, (_, at) => `"part${at}": value`).join(", ");
  // The noise keeps the search from the target busy, so that the one from the source has to decide.
  const PROGRAM = `
def fill(value, noise):
${"    noise = -noise\n".repeat(10_000)}
    box = {"inner": {${entries}}}
    use_noisily(box["inner"]["other"] + noise)
    use(box["inner"]["other"])
    check(box["inner"]["part0"] + noise)
`;

  test.each([
    ["only by a witness that fails its replay", "use_noisily", "unknown", ["path-limit"]],
    ["by no path that the search from the target finds", "use", "none", []],
    ["by a witness that holds", "check", "found", []],
  ])("reaches a target %s", async (_, callee, verdict, reasons) => {
    const graph = await graphOf({ "main.py": PROGRAM });
    const answer = graph.flow({ from: "param:fill.value", to: `arg:${callee}`, scope: "program" });
    expect([answer.verdict, answer.gaps.map(({ reason }) => reason)]).toEqual([verdict, reasons]);
  });
});

describe("a way too long for the search from either end", () => {
  const step = `    value = value + (${Array.from({ length: 10 }, (_, at) => `noise.part${at}`).join(" * ")})\n    ${"-".repeat(20)}value\n`;
  const handlers = [1, 2, 3, 4, 5].map(
    (at) => `class Handler${at}:\n    def handle(self, item):\n        keep${at}(item)\n`,
  );
  const PROGRAM = `${handlers.join("")}
def run(value, noise, target):
${step.repeat(100)}
    use(value)
    target.handle(value)
`;
  const ask = async (to: string, scope: "call" | "program") => {
    const answer = (await graphOf({ "main.py": PROGRAM })).flow({ from: "param:run.value", to, scope, budget: 3000 });
    return [answer.verdict, answer.gaps.map(({ reason }) => reason)];
  };

  test("is found from where the two meet", async () => {
    expect(await ask("arg:use", "program")).toEqual(["found", []]);
    expect(await ask("arg:use", "call")).toEqual(["unknown", ["search-budget"]]);
  });

  test("shows likewise that a gap matters", async () => {
    expect(await ask("arg:keep3", "program")).toEqual(["unknown", ["unresolved-call"]]);
  });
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
