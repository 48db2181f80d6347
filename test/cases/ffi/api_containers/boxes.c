#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *lookup(PyObject *module, PyObject *args) {
    PyObject *table;
    const char *key;
    if (!PyArg_ParseTuple(args, "O!s", &PyDict_Type, &table, &key))
        return NULL;
    return Py_XNewRef(PyDict_GetItemString(table, key));
}

static PyObject *cold(PyObject *module, PyObject *table) {
    PyObject *key = PyUnicode_InternFromString("cold");
    return Py_XNewRef(PyDict_GetItemWithError(table, key));
}

static PyObject *measure(PyObject *module, PyObject *items) {
    return Py_BuildValue("nii", PyObject_Length(items), PyAnySet_Check(items), PyObject_IsTrue(items));
}

static PyObject *parts(PyObject *module, PyObject *table) {
    return Py_BuildValue("NNN", PyDict_Keys(table), PyMapping_Values(table), PyDict_Items(table));
}

static PyObject *last_key(PyObject *module, PyObject *table) {
    PyObject *key, *value, *last = Py_None;
    Py_ssize_t position = 0;
    while (PyDict_Next(table, &position, &key, &value))
        last = key;
    return Py_NewRef(last);
}

static PyObject *cooled(PyObject *module, PyObject *table) {
    PyObject *copy = PyDict_Copy(table);
    PyDict_SetItemString(copy, "hot", Py_None);
    return copy;
}

static PyObject *swap(PyObject *module, PyObject *pair) {
    PyObject *swapped = PyTuple_New(2);
    PyTuple_SET_ITEM(swapped, 0, PySequence_GetItem(pair, 1));
    PyTuple_SET_ITEM(swapped, 1, PySequence_GetItem(pair, 0));
    return swapped;
}

static PyObject *tail(PyObject *module, PyObject *items) { return PyTuple_GetSlice(items, 1, 3); }

static PyObject *second(PyObject *module, PyObject *items) {
    PyObject *fast = PySequence_Fast(items, "not a sequence");
    PyObject **array = PySequence_Fast_ITEMS(fast);
    return Py_NewRef(array[1]);
}

static PyObject *drain(PyObject *module, PyObject *args) {
    PyObject *iterator = PyObject_GetIter(PyTuple_GET_ITEM(args, 0));
    PyObject *item;
    while ((item = PyIter_Next(iterator)))
        PySet_Add(PyTuple_GET_ITEM(args, 1), item);
    Py_RETURN_NONE;
}

static PyObject *abstract(PyObject *module, PyObject *table) { return PyMapping_GetItemString(table, "any"); }

static PyMethodDef methods[] = {
    {"lookup", lookup, METH_VARARGS, NULL},
    {"cold", cold, METH_O, NULL},
    {"measure", measure, METH_O, NULL},
    {"parts", parts, METH_O, NULL},
    {"last_key", last_key, METH_O, NULL},
    {"cooled", cooled, METH_O, NULL},
    {"swap", swap, METH_O, NULL},
    {"tail", tail, METH_O, NULL},
    {"second", second, METH_O, NULL},
    {"drain", drain, METH_VARARGS, NULL},
    {"abstract", abstract, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "boxes", NULL, -1, methods};

PyMODINIT_FUNC PyInit_boxes(void) { return PyModule_Create(&definition); }
