#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *keep(PyObject *self, PyObject *value) { return Py_NewRef(value); }
static PyObject *drop(PyObject *self, PyObject *value) { Py_RETURN_NONE; }
static PyObject *give_self(PyObject *self, PyObject *unused) { return Py_NewRef(self); }

static PyMethodDef inner[] = {{"give_self", give_self, METH_NOARGS}, {"give_argument", keep, METH_O}};

static PyObject *constantly(PyObject *module, PyObject *value) { return PyCFunction_New(&inner[0], value); }
static PyObject *ignoring(PyObject *module, PyObject *value) { return PyCFunction_New(&inner[1], value); }

static PyMethodDef single = {"single", keep, METH_O};
static PyMethodDef looped[] = {
    {"keep", keep, METH_O},
    {"drop", drop, METH_O},
    {"constantly", constantly, METH_O},
    {"ignoring", ignoring, METH_O},
    {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "made", NULL, -1, NULL};

PyMODINIT_FUNC PyInit_made(void) {
    PyObject *module = PyModule_Create(&definition);
    for (PyMethodDef *row = looped; row->ml_name != NULL; row++)
        PyModule_AddObject(module, row->ml_name, PyCFunction_NewEx(row, module, NULL));
    PyModule_AddObject(module, "renamed", PyCFunction_NewEx(&single, NULL, NULL));
    return module;
}
