/** The functions that stand for Python's operators, and so run the same special methods. */
import { applyOperator } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { define, integerIn } from "./values.ts";

const BINARY = {
  Add: "+",
  Subtract: "-",
  Multiply: "*",
  MatrixMultiply: "@",
  TrueDivide: "/",
  FloorDivide: "//",
  Remainder: "%",
  Power: "**",
  Lshift: "<<",
  Rshift: ">>",
  And: "&",
  Or: "|",
  Xor: "^",
};
const SEQUENCES = { Concat: "+", Repeat: "*" };
const UNARY = { Negative: "-", Positive: "+", Invert: "~" };

/** In the order of `Py_LT` to `Py_GE`. */
const COMPARISONS = ["<", "<=", "==", "!=", ">", ">="];

export function defineOperators(api: CPython): void {
  const { py } = api;
  const operator = (name: string, symbol: string, count: number): void =>
    define(api, name, count, (site, args, result) => {
      applyOperator(py, site, symbol, args.slice(0, count));
      // Only a power has one more: its modulus.
      if (args.length > count) site.derive(args[count], result);
    });
  for (const [family, symbols] of Object.entries({ PyNumber: BINARY, PySequence: SEQUENCES }))
    for (const [name, symbol] of Object.entries(symbols)) {
      operator(`${family}_${name}`, symbol, 2);
      operator(`${family}_InPlace${name}`, `${symbol}=`, 2);
    }
  for (const [name, symbol] of Object.entries(UNARY)) operator(`PyNumber_${name}`, symbol, 1);
  define(api, "PySequence_{Contains,In}", 2, (site, [container, value]) =>
    applyOperator(py, site, "in", [value, container]),
  );
  define(api, "PyObject_RichCompare{,Bool}", 3, (site, [left, right, chosen]) => {
    const only = COMPARISONS[integerIn(chosen) ?? -1];
    for (const symbol of only ? [only] : COMPARISONS) applyOperator(py, site.sub(symbol), symbol, [left, right]);
  });
}
