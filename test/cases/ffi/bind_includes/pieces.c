#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "other.c"

#define JOIN(a, b) a##b
#define NAMED(position) JOIN(pick_, position)
#define POSITION 0
#include "template.h"
#undef POSITION
#define POSITION 1
#include "template.h"

#define ROW(name, flags) {#name, name, flags},
static PyMethodDef methods[] = {
    ROW(pick_0, 1)
    ROW(pick_1, 0x0001)
#ifndef PIECES_MINIMAL
    {"guarded", keep, 8},
#endif
    {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "pieces", NULL, -1, methods};

PyMODINIT_FUNC PyInit_pieces(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddFunctions(module, other_methods);
    return module;
}
