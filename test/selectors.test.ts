import { describe, expect, test } from "vitest";
import { graphOf, ORDERS } from "./support/graphs.ts";

const CALLS = `def send(url, timeout=0):
    pass

class Box:
    @property
    def size(self):
        return 1

def run(a, b, rest, options):
    send(a, b)
    send(timeout=b, url=a)
    send(*rest)
    send(**options)
    post = send
    post(
        b,
    )
    n = Box().size
`;

const FILES = {
  "shop/orders.py": ORDERS,
  "shop/__init__.py": "",
  "calls.py": CALLS,
  "v@2/caf\u00e9 menu.py": "price = 1\n",
  "main.py": "x = 1\n",
  "tools/main.py": "\nx = 2\n",
};

describe("select", () => {
  test.each([
    ["tidy.ref", ["parameter shop/orders.py:1", "local shop/orders.py:3"]],
    ["shop.orders.tidy.ref", ["parameter shop/orders.py:1", "local shop/orders.py:3"]],
    ["idy.ref", []],
    ["param:ref", ["parameter shop/orders.py:1", "parameter shop/orders.py:10"]],
    ["param:ref@orders.py:10", ["parameter shop/orders.py:10"]],
    ["param:ref@ders.py", []],
    ['param:store.body["k"][0]->y', ["parameter shop/orders.py:7"]],
    ["tidy.ref@shop/orders.py:5", ["local shop/orders.py:3"]],
    ["arg:store", ["argument shop/orders.py:15", "argument shop/orders.py:15"]],
    ["arg:post", ["argument calls.py:16"]],
    ["arg:calls.send#0@calls.py:15", ["argument calls.py:16"]],
    ["arg:send#0@calls.py:17", ["argument calls.py:16"]],
    ["arg:send#2@calls.py:10", []],
    ["orders.py:12", ["parameter shop/orders.py:10"]],
    ["orders.py:14:body", ["parameter shop/orders.py:10"]],
    ["orders.py:14:note", ["local shop/orders.py:14"]],
    ["orders.py:6", []],
  ])("%s", async (selector, expected) => {
    const nodes = (await graphOf(FILES)).select(selector);
    expect(nodes.map(({ kind, metadata }) => `${kind} ${metadata.file}:${metadata.span.line}`)).toEqual(expected);
  });

  test.each([
    ["price@v@2/caf\u00e9 menu.py:1", "v@2/caf\u00e9 menu.py"],
    ["v@2/caf\u00e9 menu.py:1", "v@2/caf\u00e9 menu.py"],
    ["cafe\u0301 menu.py:1:price", "v@2/caf\u00e9 menu.py"],
    ["x@main.py", "main.py"],
    ["x@./tools/main.py", "tools/main.py"],
  ])("%s is in %s alone", async (selector, file) => {
    const nodes = (await graphOf(FILES)).select(selector);
    expect(new Set(nodes.map(({ metadata }) => metadata.file))).toEqual(new Set([file]));
  });

  test("a node's name selects it, even if it is that of an operator", async () => {
    const graph = await graphOf({
      "a.py": "def f(x, y): return [x < y, x <= y, x > y, x >= y, x << y, x >> y, x + y]\n",
    });
    for (const node of graph.nodes()) expect(graph.select(node.name)).toContainEqual(node);
  });

  test("a node's id selects it", async () => {
    const graph = await graphOf({ ...FILES, "odd::name.py": "def f(x): return x\ndef f(x): return lambda: x\n" });
    for (const node of graph.nodes()) expect(graph.select(node.id)).toEqual([node]);
  });
});

test.each([
  ["param:run.a", "arg:send#url@calls.py:10", "found"],
  ["param:run.b", "arg:send#url@calls.py:10", "none"],
  ["param:run.a", "arg:send#url@calls.py:11", "found"],
  ["param:run.b", "arg:send#url@calls.py:11", "none"],
  ["param:run.rest[1]", "arg:send#1@calls.py:12", "found"],
  ["param:run.rest[0]", "arg:send#1@calls.py:12", "none"],
  ['param:run.options["url"]', "arg:send#url@calls.py:13", "found"],
  ['param:run.options["timeout"]', "arg:send#url@calls.py:13", "none"],
  ["ret:Box.size", "run.n", "found"],
  ["param:handle_order.ref", 'ret:store["key"]', "found"],
  ["param:handle_order.ref", 'ret:store["body"]', "none"],
])("%s to %s is %s", async (from, to, verdict) => {
  expect((await graphOf(FILES)).flow({ from, to }).verdict).toBe(verdict);
});

test.each([
  ["param:tidy.rfe", "; near matches: param:shop.orders.tidy.ref"],
  ["param:handle_ordr.body", "; near matches: param:shop.orders.handle_order.body"],
  ["param:handle_order.key", ": it is no parameter; near matches: handle_order.key"],
  ["param:tidy", ": tidy is a function, and a selector names data; near matches: ret:tidy, param:shop.orders.tidy.ref"],
  ["ret:tidey", "; near matches: ret:tidy"],
  ["ret:handle_order", ": the function exists, but no call of it was found; near matches: param:"],
  ["arg:store#bdy", ": no call of it has that argument; near matches: arg:store#body"],
  ["ret:tidy@orders.py:2", "; near matches: ret:tidy@shop/orders.py:11"],
  ["ret:tidy@order.py", ": the graph has no file order.py; near matches: shop/orders.py"],
  ["orders.py:14:nte", "; near matches: orders.py:14:body, orders.py:14:note"],
  ["orders.py:99", ": no variable is written or read on that line; near matches: orders.py:15"],
  ["orders.py", ": a file needs a line, as in orders.py:12"],
  ["main.py::gone::x#v1", ": no node has that id"],
])("%s matches nothing, and the error says what would", async (selector, advice) => {
  const graph = await graphOf(FILES);
  const error = expect.objectContaining({
    code: "no-match",
    message: expect.stringContaining(`'${selector}' matches nothing${advice}`),
  });
  expect(graph.select(selector)).toEqual([]);
  expect(() => graph.flow({ from: "tidy.ref", to: selector })).toThrow(error);
  expect(() => graph.lineage({ of: selector, direction: "upstream" })).toThrow(error);
  expect(() => graph.alias(selector, "tidy.ref")).toThrow(error);
});
