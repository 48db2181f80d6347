/** The C source of a module with one function, which hands its argument to `keep_<symbol>`. */
export function extensionSource(module: string, symbol = "run"): string {
  return `#include <Python.h>
static PyObject *${symbol}(PyObject *module, PyObject *args) {
  int size; PyArg_ParseTuple(args, "i", &size); keep_${symbol}(size);
  return PyLong_FromLong(size);
}
static PyMethodDef methods[] = {{"run", ${symbol}, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "${module}", NULL, -1, methods};
PyMODINIT_FUNC PyInit_${module}(void) { return PyModule_Create(&definition); }
`;
}
