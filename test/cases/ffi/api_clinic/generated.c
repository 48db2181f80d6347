#define PY_SSIZE_T_CLEAN
#include <Python.h>

static const char *const keywords[] = {"first", "middle", "last", NULL};

static PyObject *unpacked(PyObject *module, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames) {
    static _PyArg_Parser parser = {NULL, keywords, "unpacked", 0};
    PyObject *room[3] = {NULL, NULL, NULL};
    Py_ssize_t optional = nargs + (kwnames ? PyTuple_GET_SIZE(kwnames) : 0) - 1;
    PyObject *middle = Py_None, *last = Py_None;
    args = _PyArg_UnpackKeywords(args, nargs, NULL, kwnames, &parser, 1, 2, 0, room);
    if (!args)
        return NULL;
    if (optional && args[1]) {
        middle = args[1];
        optional--;
    }
    if (optional)
        last = args[2];
    return PyTuple_Pack(3, args[0], middle, last);
}

static PyObject *stacked(PyObject *module, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames) {
    static _PyArg_Parser parser = {.format = "s|ss:stacked", .keywords = keywords};
    const char *first, *middle = "", *last = "";
    if (!_PyArg_ParseStackAndKeywords(args, nargs, kwnames, &parser, &first, &middle, &last))
        return NULL;
    return Py_BuildValue("sss", first, middle, last);
}

static PyMethodDef methods[] = {
    {"unpacked", (PyCFunction)unpacked, METH_FASTCALL | METH_KEYWORDS, NULL},
    {"stacked", (PyCFunction)stacked, METH_FASTCALL | METH_KEYWORDS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "generated", NULL, -1, methods};

PyMODINIT_FUNC PyInit_generated(void) { return PyModule_Create(&definition); }
