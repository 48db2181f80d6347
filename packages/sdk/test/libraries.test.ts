import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { buildDTG } from "../src/index.ts";

const PROJECT = { "main.py": "import net\ndef run(url, label):\n    net.get(url, label)\n" };
const NET = {
  "net/__init__.py": "from .api import get\n",
  "net/api.py": "import wire\ndef get(target, label):\n    wire.send(target)\n",
  "net/unused.py": "x = 1\n",
};
const WIRE = { "wire.py": "def send(data):\n    pass\n" };

const build = () => buildDTG({ root: folderWith(PROJECT), libraries: [folderWith(NET), folderWith(WIRE)] });

test("flow goes on through one library into the next", async () => {
  const graph = await build();
  const verdict = (from: string) => graph.flow({ from, to: "param:wire.send.data" }).verdict;
  expect([verdict("param:run.url"), verdict("param:run.label")]).toEqual(["found", "none"]);
});

test("only the modules that imports reach are read", async () => {
  const graph = await build();
  expect(graph.sourceText(".lib1/net/api.py")).toBe(NET["net/api.py"]);
  expect(graph.sourceText(".lib2/wire.py")).toBe(WIRE["wire.py"]);
  expect(graph.sourceText(".lib1/net/unused.py")).toBeUndefined();
});

test("the graph does not depend on where the libraries lie", async () => {
  const [one, other] = [await build(), await build()];
  expect([...one.edges()]).toEqual([...other.edges()]);
});

test("a module that an earlier library has is not read from a later one", async () => {
  const graph = await buildDTG({
    root: folderWith({ "a.py": "import wire" }),
    libraries: [folderWith(WIRE), folderWith(WIRE)],
  });
  expect([graph.sourceText(".lib1/wire.py"), graph.sourceText(".lib2/wire.py")]).toEqual([WIRE["wire.py"], undefined]);
});

test("a library file that cannot be used is reported under its path in the graph", async () => {
  const graph = await buildDTG({
    root: folderWith({ "a.py": "import wire" }),
    libraries: [folderWith({ "wire.py": "\0" })],
  });
  expect(graph.diagnostics).toMatchObject([{ reason: "binary-file", location: { file: ".lib1/wire.py" } }]);
});
