/** Projects with one bug each, and what a scripted model says to them. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Files } from "./folders.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/cart", import.meta.url));

export const plan = (place: string, change: string) => `CAUSE: A wrong sum.\nCHANGE: ${place}\n${change}`;
export const edit = (file: string, search: string, replace: string) =>
  `${file}\n<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;

export const CART: Readonly<Record<string, string>> = Object.fromEntries(
  ["issue.md", "cart.py", "test_cart.py"].map((name) => [name, readFileSync(join(EXAMPLE, name), "utf8")]),
);
export const DISCOUNT = "    discount = line.cents * line.percent_off // 100";
export const MENDED = "    discount = line.cents * line.count * line.percent_off // 100";
/** A plan and its edit. */
export const CART_FIX = [plan("cart.py line_total", "Discount every item."), edit("cart.py", DISCOUNT, MENDED)];
/** With a factor of 3 it mends the failing test, and breaks another. */
export const cartMistake = (factor = 3) => [
  plan("cart.py line_total", `Multiply the discount by ${factor}.`),
  edit("cart.py", DISCOUNT, `${DISCOUNT} * ${factor}`),
];

export const CLAMP = "    return value > 256 ? 255 : value;";

/** Neither the report nor the tests have a word of the faulty C function, which the binding calls. */
export const PHOTO: Files = {
  "issue.md": "Brightening turns one shade black\n\n`brighten([246], 10)` gives `[0]`, and should give `[255]`.\n",
  "photo.py": `import _ops

def brighten(pixels, amount):
    return [_ops.add(pixel, amount) for pixel in pixels]
`,
  "native.c": `#include <Python.h>

static unsigned char narrow(int value) {
    if (value < 0) return 0;
${CLAMP}
}

static PyObject *entry(PyObject *module, PyObject *args) {
    int left, right;
    if (!PyArg_ParseTuple(args, "ii", &left, &right)) return NULL;
    return PyLong_FromLong(narrow(left + right));
}

static PyMethodDef methods[] = {{"add", entry, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_ops", NULL, -1, methods};
PyMODINIT_FUNC PyInit__ops(void) { return PyModule_Create(&definition); }
`,
  "compile.py": `import subprocess, sysconfig

subprocess.check_call(["gcc", "-shared", "-fPIC", "-I", sysconfig.get_path("include"), "native.c", "-o", "_ops.so"])
`,
  "test_photo.py": `from photo import brighten

def test_middle():
    assert brighten([1, 100], 10) == [11, 110]

def test_white():
    assert brighten([250], 10) == [255]

def test_edge():
    assert brighten([246], 10) == [255]
`,
};

/** Every entry of a folder, with its mode and its bytes. */
export function treeOf(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const stats = statSync(join(folder, name));
    return [name, `${stats.mode} ${stats.isFile() ? readFileSync(join(folder, name), "latin1") : ""}`];
  });
  return Object.fromEntries(entries);
}
