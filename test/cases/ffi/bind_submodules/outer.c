#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *keep(PyObject *self, PyObject *value) { return Py_NewRef(value); }
static PyObject *drop(PyObject *self, PyObject *value) { Py_RETURN_NONE; }

static PyMethodDef outer_methods[] = {{"run", drop, METH_O}, {NULL}};
static PyMethodDef inner_methods[] = {{"run", keep, METH_O}, {"stop", drop, METH_O}, {NULL}};
static struct PyModuleDef inner = {PyModuleDef_HEAD_INIT, "outer.defined", NULL, -1, inner_methods};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "outer", NULL, -1, outer_methods};

PyMODINIT_FUNC PyInit_outer(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddObject(module, "defined", PyModule_Create(&inner));
    PyObject *blank = PyImport_AddModule("outer.blank");
    PyModule_AddFunctions(blank, inner_methods);
    PyModule_AddObjectRef(module, "blank", blank);
    return module;
}
