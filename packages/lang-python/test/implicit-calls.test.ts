import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";

const DEFINITIONS = `import functools, heapq, pickle
class Sized:
    def __len__(self): return 1
class Truthy(Sized):
    def __bool__(self): return True
class Key:
    def __hash__(self): return 1
    def __eq__(self, other): return True
    def __lt__(self, other): return True
class Shown:
    def __format__(self, spec): return ""
    def __str__(self): return ""
    def __repr__(self): return ""
class Items(Sized):
    def __iter__(self): return iter(())
class Probed:
    @property
    def known(self): return 1
    def __getattr__(self, name): return 2
class Stored:
    def __getstate__(self): return 1
    def __setstate__(self, state): pass
`;

/** A statement, and the methods that it may run. */
const STATEMENTS: [string, string][] = [
  ["if Sized(): pass", "Sized.__len__"],
  ["while not Truthy(): pass", "Truthy.__bool__"],
  ["x = Truthy() or Sized()", "Truthy.__bool__"],
  ["assert Sized() is not None", ""],
  ["bool(Truthy())", "Truthy.__bool__"],
  ["any([Truthy()])", "Truthy.__bool__"],
  ["filter(None, [Sized()])", "Sized.__len__"],
  ["hash((Key(), 1))", "Key.__hash__"],
  ["{Key()}", "Key.__eq__ Key.__hash__"],
  ["{Key() for _ in 'a'}", "Key.__eq__ Key.__hash__"],
  ["{}.get(Key())", "Key.__eq__ Key.__hash__"],
  ["Key() in {}", "Key.__eq__ Key.__hash__"],
  ["[Key() for _ in 'a']", ""],
  ["Key() in [1]", "Key.__eq__"],
  ["[Key()].index(1)", "Key.__eq__"],
  ["1 in Items()", "Items.__iter__"],
  ["unknown() != [(Key(), 1)]", "Key.__eq__"],
  ["1 > Key()", "Key.__lt__"],
  ["Key() <= Key()", "Key.__lt__"],
  ["max([Key()])", "Key.__lt__"],
  ["sorted([(Key(), 1)])", "Key.__eq__ Key.__lt__"],
  ["sorted([Key()], key=id)", ""],
  ["heapq.heappush([], Key())", "Key.__lt__"],
  ["list(Items())", "Items.__iter__ Sized.__len__"],
  ["print(Shown())", "Shown.__str__"],
  ["f'{Shown()}'", "Shown.__format__"],
  ["f'{Shown()!s}'", "Shown.__str__"],
  ["f'{Shown()=}'", "Shown.__repr__"],
  ["str({'a': Shown()})", "Shown.__repr__"],
  ["hasattr(Probed(), 'known')", "Probed.known"],
  ["hasattr(Probed(), 'other')", "Probed.__getattr__"],
  ["pickle.loads(pickle.dumps([Stored()]))", "Stored.__getstate__ Stored.__setstate__"],
  ["from lazy import bound", "lazy.__getattr__"],
  ["import lazy", ""],
];

async function graphOf(main: string) {
  const lazy = "bound = 1\ndef __getattr__(name): raise AttributeError(name)\n";
  return buildDTG({ root: folderWith({ "main.py": main, "lazy.py": lazy }), cache: false });
}

type Graph = Awaited<ReturnType<typeof graphOf>>;

function calleesOf(graph: Graph, name: string): string {
  const callees = [...graph.calls()].filter(({ caller }) => caller === `main.${name}`).map(({ callee }) => callee);
  return [...new Set(callees.map((callee) => callee.replace("main.", "")))].sort().join(" ");
}

test("statements call the special methods that Python would pick, and no others", async () => {
  const graph = await graphOf(DEFINITIONS + STATEMENTS.map(([code], at) => `def f${at}():\n    ${code}\n`).join(""));
  expect(STATEMENTS.map(([code], at) => [code, calleesOf(graph, `f${at}`)])).toEqual(STATEMENTS);
});

test("a forwarding __getattr__ keeps names apart however often it is called", async () => {
  const graph = await graphOf(`
class Table:
    def read(self): pass
    def write(self): pass
class Proxy:
    def __getattr__(self, name): return getattr(Table(), name)
def many():
${"    Proxy().write()\n".repeat(1000)}
def last():
    Proxy().read()
`);
  expect(calleesOf(graph, "last")).toBe("Proxy.__getattr__ Table.read");
});

test("unpickling data of unknown origin is a gap towards every __setstate__", async () => {
  const graph = await graphOf(`import pickle
class Stored:
    def __setstate__(self, state): restored(state)
def load(data, other):
    elsewhere(other)
    return pickle.loads(data)
`);
  expect(graph.flow({ from: "param:load.data", to: "arg:restored" }).verdict).toBe("unknown");
  expect(graph.flow({ from: "param:load.data", to: "arg:elsewhere" }).verdict).toBe("none");
});
