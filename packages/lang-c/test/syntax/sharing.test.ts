import { expect, test, vi } from "vitest";
import { parseC } from "../../src/syntax/index.ts";
import { environmentOf, parser, showItem, tokensOf } from "./support.ts";

function parseEach(header: string, sources: readonly string[]) {
  const environment = environmentOf({ "shared.h": header });
  return sources.map((source) => parseC(tokensOf(source, environment), parser).items);
}

test("a header is parsed once, and its typedefs still count", () => {
  const source = '#include "shared.h"\nint n = (T)-1;';
  const [first, second] = parseEach("typedef int T; enum { A, B, C = (A) + 1 }; static int g(void) { return 1; }", [
    source,
    source,
  ]);
  for (const index of [0, 1, 2]) expect(second[index]).toBe(first[index]);
  expect(showItem(second[3])).toBe("n: int = ((-1) as T);");
});

test("a header is parsed again where its names mean something else", () => {
  const sources = ["typedef int X;", "int X;"].map((start) => `${start}\n#include "shared.h"\n`);
  const readings = parseEach("int n = (X)-1;", sources).map((items) => showItem(items[1]));
  expect(readings).toEqual(["n: int = ((-1) as X);", "n: int = (X - 1);"]);
});

test("a piece that starts in a header may end differently in each file", () => {
  const sources = ["a;", "b;"].map((end) => `#include "shared.h"\n${end}`);
  expect(parseEach("int ", sources).map((items) => showItem(items[0]))).toEqual(["a: int;", "b: int;"]);
});

test("a file takes one call of tree-sitter, even with a broken statement", () => {
  const spy = vi.spyOn(parser, "parse");
  parseEach("", ["int ****a[1][2][3]; void f(void) { a = ; a = ~!~a; } int b;"]);
  expect(spy).toHaveBeenCalledTimes(1);
  spy.mockRestore();
});

test("tree-sitter is not asked again about code that differs only in its names", () => {
  parseEach("", ["int f(T a) { return g(a + 1); }"]);
  const spy = vi.spyOn(parser, "parse");
  const [[item]] = parseEach("", ["long h(char b) { return k(2 + b); }"]);
  expect(spy).not.toHaveBeenCalled();
  expect(showItem(item)).toBe("h: fn(b: char) long {return k((2 + b));}");
  spy.mockRestore();
});

test("a shared piece brings no names but its own", () => {
  const environment = environmentOf({ "a.h": "int a;", "b.h": "typedef int X;" });
  const sources = ['#include "b.h"', '#include "a.h"\n#include "b.h"', '#include "a.h"\nint n = (X)-1;'];
  const last = sources.map((source) => parseC(tokensOf(source, environment), parser).items)[2];
  expect(showItem(last[1])).toBe("n: int = (X - 1);");
});
