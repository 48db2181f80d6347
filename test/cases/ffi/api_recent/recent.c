#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *optional(PyObject *module, PyObject *args) {
    PyObject *found;
    if (PyObject_GetOptionalAttr(PyTuple_GET_ITEM(args, 0), PyTuple_GET_ITEM(args, 1), &found) <= 0)
        Py_RETURN_NONE;
    return found;
}

static PyObject *both(PyObject *module, PyObject *table) {
    PyObject *found, *pair = PyTuple_New(2);
    PyDict_GetItemStringRef(table, "hot", &found);
    PyTuple_SET_ITEM(pair, 0, found);
    PyDict_PopString(table, "cold", &found);
    PyTuple_SET_ITEM(pair, 1, found);
    return pair;
}

static PyObject *written(PyObject *module, PyObject *args) {
    PyUnicodeWriter *first = PyUnicodeWriter_Create(0), *second = PyUnicodeWriter_Create(0);
    PyUnicodeWriter_WriteStr(first, PyTuple_GET_ITEM(args, 0));
    PyUnicodeWriter_Format(second, "<%S>", PyTuple_GET_ITEM(args, 1));
    return Py_BuildValue("NN", PyUnicodeWriter_Finish(first), PyUnicodeWriter_Finish(second));
}

static PyObject *extended(PyObject *module, PyObject *iterable) {
    PyObject *list = PyList_New(0);
    PyList_Extend(list, iterable);
    return list;
}

static PyObject *catch(PyObject *module, PyObject *callback) {
    PyObject *result = PyObject_CallNoArgs(callback);
    return result ? result : PyErr_GetRaisedException();
}

static PyMethodDef methods[] = {
    {"optional", optional, METH_VARARGS, NULL},
    {"both", both, METH_O, NULL},
    {"written", written, METH_VARARGS, NULL},
    {"extended", extended, METH_O, NULL},
    {"catch", catch, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "recent", NULL, -1, methods};

PyMODINIT_FUNC PyInit_recent(void) { return PyModule_Create(&definition); }
