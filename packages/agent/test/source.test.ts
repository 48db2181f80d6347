import { formatAnswer } from "@dtg/agent";
import { describe, expect, test } from "vitest";
import { extensionSource } from "../../../test/support/extensions.ts";
import { asking, places } from "./support.ts";

const FILES = {
  "shop/cart.py": `import fast

def total(prices,
          discount=0):
    """Add up the prices.

    A discount comes off at the end.
    """
    amount = sum(prices)  # before the discount
    if discount:
        amount = round(
            amount - discount,
            2,
        )
    return amount

def subtotal(prices): return total(prices)

@staticmethod
def report(cart):
    discounted = total(cart, 5)
    return fast.run(discounted), "discount ("
`,
  "native/scale.c": `/* Stretches a row of pixels. */
static int
stretch(int *row, int factor)
{
\tint table[] = {
\t\t1, 2,
\t};
\tif (factor > 1)
\t\treturn row[0] *
\t\t       factor; // "factor" is whole
\treturn table[0];
}
int stretch_all(int *row) { return stretch(row, 2); }
`,
  "native/fast.c": extensionSource("fast", "fast_entry"),
};

describe("find-function", () => {
  test("puts the exact name before those that contain it", async () => {
    const ask = await asking(FILES);
    expect((await ask("find-function", { name: "total" })).items).toEqual([
      {
        at: "shop/cart.py:3",
        text: "shop.cart.total",
        takes: "(prices, discount)",
        endLine: 15,
        about: "Add up the prices.",
      },
      { at: "shop/cart.py:17", text: "shop.cart.subtotal", takes: "(prices)", endLine: 17 },
    ]);
    expect(places(await ask("find-function", { name: "stretch" }))).toEqual(["native/scale.c:2", "native/scale.c:13"]);
  });

  test("knows a C function by its name in Python, and takes no variable or folder for a function", async () => {
    const ask = await asking(FILES);
    expect((await ask("find-function", { name: "fast.run" })).items).toMatchObject([
      { text: "fast_entry", as: ["fast.run"] },
    ]);
    expect(places(await ask("find-function", { name: "amount" }))).toEqual([]);
    expect(places(await ask("find-function", { name: "cart" }))).toEqual([]);
    expect(places(await ask("find-function", { name: "total", file: "native/" }))).toEqual([]);
    expect((await ask("find-function", { name: "strecth" })).summary).toContain("near matches: stretch");
  });
});

describe("source-window", () => {
  test("gives the lines around one as they are written, and no more", async () => {
    const ask = await asking(FILES);
    expect(formatAnswer(await ask("source-window", { at: "cart.py:10", radius: 1 }))).toBe(
      `lines 9 to 11 of shop/cart.py; line 10 is in shop.cart.total
  shop/cart.py:9
     9|     amount = sum(prices)  # before the discount
    10|     if discount:
    11|         amount = round(
scope: the text of one file, of 22 lines`,
    );
  });

  test.each([
    ["stretch", 2, 12],
    ["fast.run", 2, 5],
    ["scale.c:11-99", 11, 13],
    ["scale.c:2", 1, 10],
    ["native/scale.c", 1, 13],
  ])("of %s is lines %i to %i", async (at, first, last) => {
    const { items } = await (await asking(FILES))("source-window", { at });
    const numbers = items.flatMap(({ text }) => text.split("\n")).map((line) => Number.parseInt(line, 10));
    expect(numbers).toEqual(Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
  });

  test.each([
    ["cart.py:9-3", "ends before it starts"],
    ["cart.py:99", "has no line 99"],
    ["../secret/keys.py", "the graph has no file"],
  ])("refuses %s", async (at, message) => {
    await expect((await asking(FILES))("source-window", { at })).rejects.toThrow(message);
  });
});

describe("keyword-usage", () => {
  const uses = async (args: object) =>
    (await (await asking(FILES))("keyword-usage", args)).items.map(({ at, role }) => `${at.split(":")[1]} ${role}`);

  test("tells the parts that a word plays, and leaves out longer words", async () => {
    expect(await uses({ keyword: "discount" })).toEqual([
      "4 definition",
      "10 code",
      "12 code",
      "7 string",
      "22 string",
      "9 comment",
    ]);
    expect(await uses({ keyword: "amount" })).toEqual(["9 write", "11 write", "12 code", "15 code"]);
    expect(await uses({ keyword: "total" })).toEqual(["3 definition", "17 call", "21 call"]);
    expect(await uses({ keyword: "stretch" })).toEqual(["3 definition", "13 call"]);
  });

  test("can be narrowed or loosened, and takes no pattern", async () => {
    expect(await uses({ keyword: "factor", in: "comment" })).toEqual(["10 comment"]);
    expect(await uses({ keyword: "DISCOUNTE", partial: true, file: "shop" })).toEqual(["21 code", "22 code"]);
    expect(await uses({ keyword: "discount (" })).toEqual(["22 string"]);
    expect(await uses({ keyword: "disc.*" })).toEqual([]);
  });
});

describe("candidate-locations", () => {
  test("gives the functions with a text's words, each at its best line", async () => {
    const ask = await asking(FILES);
    expect((await ask("candidate-locations", { text: "the rounding of the amounts is off" })).items).toEqual([
      { at: "shop/cart.py:11", text: "amount = round(", function: "shop.cart.total" },
    ]);
    const { items } = await ask("candidate-locations", { text: "pixels are stretched" });
    expect(items.map((item) => item.function).slice(0, 2)).toEqual(["stretch", "stretch_all"]);
    expect((await ask("candidate-locations", { text: "it is the weather" })).summary).toMatch(/^no function/);
  });
});

describe("patch-location", () => {
  const patch = async (target: string) => (await (await asking(FILES))("patch-location", { target })).items;

  test("of a line is its whole statement, with the conditions over it", async () => {
    expect(await patch("cart.py:12")).toEqual([
      {
        at: "shop/cart.py:11",
        text: "amount = round(",
        change: "replace, or insert before",
        endLine: 14,
        indent: "8 spaces",
        in: "shop.cart.total",
        when: ["discount"],
      },
    ]);
    expect(await patch("scale.c:10")).toMatchObject([
      { at: "native/scale.c:9", endLine: 10, indent: "2 tabs", in: "stretch", when: ["factor > 1"], needsBraces: true },
    ]);
    const [table] = await patch("scale.c:6");
    expect(table).toEqual({
      at: "native/scale.c:5",
      text: "int table[] = {",
      change: "replace, or insert before",
      endLine: 7,
      indent: "1 tab",
      in: "stretch",
    });
  });

  test("of a line that runs no code has the conditions of its neighbour, or says that it has none to give", async () => {
    const ask = await asking({
      "a.c": "int f(int n) {\n  if (n) {\n    int m;\n    m = n;\n    return m;\n  }\n  return 0;\n  n++;\n}\n",
    });
    expect((await ask("patch-location", { target: "a.c:3" })).items).toMatchObject([{ endLine: 3, when: ["n"] }]);
    expect((await ask("patch-location", { target: "a.c:8" })).items).toMatchObject([
      { when: ["not known: no code runs here"] },
    ]);
  });

  test("of a C variable whose address is taken leaves out its reads", async () => {
    const ask = await asking({
      "a.c":
        '#include <stdio.h>\nint f(char *s) {\n  int n = 0;\n  sscanf(s, "%d", &n);\n  putchar(n);\n  return n;\n}\n',
    });
    expect(places(await ask("patch-location", { target: "f.n" }))).toEqual(["a.c:3", "a.c:4"]);
  });

  test.each([
    ["total", ["9-9", "3-15", "15-15"]],
    ["subtotal", ["17-17", "17-17"]],
    ["report", ["21-21", "19-22", "22-22"]],
    ["stretch", ["5-7", "2-12", "9-10", "11-11"]],
    ["total.amount", ["9-9", "11-14"]],
    ["param:total.discount", ["9-9"]],
    ["param:stretch.factor", ["5-7"]],
  ])("of %s is lines %j", async (target, lines) => {
    expect((await patch(target)).map(({ at, endLine }) => `${at.split(":")[1]}-${endLine}`)).toEqual(lines);
  });
});
