import { checkGraph } from "@dtg/core";
import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";

const NAMES = Array.from({ length: 20 }, (_, index) => `K${index}`);
const SHOP = `${NAMES.map((name) => `class ${name}:\n    def pay(self): pass\n`).join("")}
def make(name):
    return globals()[name]()
`;

/** By caller, the functions that it calls. */
async function callsIn(tests: string): Promise<Record<string, string[]>> {
  const root = folderWith({
    "shop.py": SHOP,
    "test_shop.py": `from pytest import fixture, mark\nfrom shop import *\n${tests}`,
  });
  const graph = await buildDTG({ root, cache: false, jobs: 1 });
  expect(checkGraph(graph)).toEqual([]);
  const calls: Record<string, string[]> = {};
  for (const { caller, callee } of graph.calls()) {
    const name = caller.slice(caller.indexOf(".") + 1);
    calls[name] = [...(calls[name] ?? []), callee].sort();
  }
  return calls;
}

test("a test calls the methods of a fixture's value, and not the fixture", async () => {
  const calls = await callsIn(`
import pytest_asyncio
@fixture()
def plain(): return K0()
@fixture
async def awaited(): return K1()
@pytest_asyncio.fixture
async def yielded(): yield K2()
async def test_all(plain, awaited, *, yielded):
    plain.pay(); awaited.pay(); yielded.pay()
`);
  expect(calls).toEqual({ test_all: ["shop.K0.pay", "shop.K1.pay", "shop.K2.pay"] });
});

test("a fixture that no test asks for gets its own fixtures", async () => {
  const calls = await callsIn(`
@fixture
def till(): return K0()
@fixture
def paid(till): till.pay()
`);
  expect(calls).toEqual({ paid: ["shop.K0.pay"] });
});

test("each class keeps what a fixture makes for it, however many share the fixture", async () => {
  const classes = NAMES.map((name) => `class Test${name}:\n    def test_pay(self): self.till.pay()\n`);
  const calls = await callsIn(`
@fixture(autouse=True)
def till(request): request.cls.till = make(request.cls.__name__[4:])
${classes.join("")}`);
  for (const name of NAMES) expect(calls[`Test${name}.test_pay`]).toEqual([`shop.${name}.pay`]);
});

test("a long table keeps its columns apart", async () => {
  const calls = await callsIn(`
till, other = K0(), K1()
@mark.parametrize("first, second", [${NAMES.map(() => "(till, other)").join(", ")}])
def test_pay(first, second): first.pay()
`);
  expect(calls).toEqual({ test_pay: ["shop.K0.pay"] });
});

test("a parameter that a patch fills gets no fixture", async () => {
  const calls = await callsIn(`
from unittest import mock
@fixture
def first(): return K0()
@fixture
def second(): return K1()
@mock.patch("os.getcwd")
@mock.patch.object(K2, "pay", None)
def test_pay(first, second):
    first.pay(); second.pay()
`);
  expect(calls).toEqual({ test_pay: ["shop.K1.pay"] });
});

test("a function that pytest does not collect gets no fixture", async () => {
  const calls = await callsIn(`
@fixture
def till(): return K0()
def helper(till): till.pay()
class Helpers:
    def test_pay(self, till): till.pay()
`);
  expect(calls).toEqual({});
});

test("fixtures and marks that pytest would refuse leave the others as they are", async () => {
  const calls = await callsIn(`
pytest_plugins = ["test_shop", "absent", 3]
pytestmark = 3
@fixture(params=3, name=None)
def egg(hen, request): return request.getfixturevalue("hen")
@fixture
def hen(egg, request): return request.getfixturevalue()
@fixture
def till(till): return K0()
fixture(3)
@mark.parametrize()
@mark.parametrize("", [])
@mark.parametrize(unknown, None)
@mark.parametrize("short, row", [(1,), None, 3])
@mark.usefixtures("absent", 3)
def test_pay(egg, till, row): till.pay()
`);
  expect(calls).toEqual({ test_pay: ["shop.K0.pay"] });
});
