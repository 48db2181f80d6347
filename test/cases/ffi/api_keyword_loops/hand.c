#include <Python.h>
#include <string.h>

static PyObject *pick(PyObject *module, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames) {
    PyObject *kept = nargs > 0 ? args[0] : Py_None;
    PyObject *other = nargs > 1 ? args[1] : Py_None;
    for (Py_ssize_t i = 0; kwnames && i < PyTuple_GET_SIZE(kwnames); i++) {
        const char *name = PyUnicode_AsUTF8(PyTuple_GET_ITEM(kwnames, i));
        if (strcmp(name, "kept") == 0)
            kept = args[nargs + i];
        else if (!strcmp(name, "other"))
            other = args[nargs + i];
    }
    return Py_BuildValue("OO", kept, other);
}

static PyObject *any_keyword(PyObject *module, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames) {
    for (Py_ssize_t i = 0; kwnames && i < PyTuple_GET_SIZE(kwnames); i++)
        if (PyUnicode_GetLength(PyTuple_GET_ITEM(kwnames, i)) > 0)
            return Py_NewRef(args[i + nargs]);
    Py_RETURN_NONE;
}

static PyObject *last(PyObject *module, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames) {
    return Py_NewRef(kwnames == NULL ? args[nargs - 1] : args[nargs]);
}

static PyObject *before_adding(PyObject *module, PyObject *args) {
    PyObject *list, *item;
    if (!PyArg_ParseTuple(args, "OO", &list, &item))
        return NULL;
    PyObject *shown = PyObject_Repr(list);
    PyList_Append(list, item);
    return shown;
}

static PyMethodDef methods[] = {
    {"pick", (PyCFunction)pick, METH_FASTCALL | METH_KEYWORDS},
    {"any_keyword", (PyCFunction)any_keyword, METH_FASTCALL | METH_KEYWORDS},
    {"last", (PyCFunction)last, METH_FASTCALL | METH_KEYWORDS},
    {"before_adding", before_adding, METH_VARARGS},
    {NULL},
};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "hand", NULL, -1, methods};

PyMODINIT_FUNC PyInit_hand(void) { return PyModule_Create(&definition); }
