#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *method_name;

static int put(PyObject *table, const char *key, const char *text) {
    PyObject *value = PyUnicode_FromString(text);
    int status = PyDict_SetItemString(table, key, value);
    Py_DECREF(value);
    return status;
}

static PyObject *rows(PyObject *module, PyObject *args) {
    const char *name, *mode;
    if (!PyArg_ParseTuple(args, "ss", &name, &mode))
        return NULL;
    PyObject *list = PyList_New(0), *row = PyDict_New();
    PyList_Append(list, row);
    put(row, "name", name);
    put(row, "mode", mode);
    return list;
}

static PyObject *option(PyObject *module, PyObject *args, PyObject *kwargs) {
    static const char key[] = "name";
    return Py_XNewRef(PyDict_GetItemString(kwargs, key));
}

static PyObject *nested_lookup(PyObject *module, PyObject *table) {
    PyObject *inner = PyObject_GetItem(table, Py_BuildValue("s", "outer"));
    return PyTuple_Pack(2, PyMapping_GetItemString(inner, "hot"), PyMapping_GetItemString(inner, "cold"));
}

static PyObject *counted(PyObject *module, PyObject *key) {
    PyObject *counts = PyDict_New();
    PyDict_SetDefault(counts, key, PyLong_FromLong(0));
    return PyDict_Keys(counts);
}

static PyObject *read_from(PyObject *module, PyObject *file) {
    char *data;
    Py_ssize_t size;
    PyObject *chunk = PyObject_CallMethod(file, "read", "n", (Py_ssize_t)16);
    if (!chunk || PyBytes_AsStringAndSize(chunk, &data, &size) < 0)
        return NULL;
    return PyUnicode_DecodeLatin1(data, size, NULL);
}

static PyObject *read_into(PyObject *module, PyObject *file) {
    PyObject *room = PyByteArray_FromStringAndSize(NULL, 4);
    Py_XDECREF(PyObject_CallMethod(file, "readinto", "O", room));
    return PyBytes_FromStringAndSize(PyByteArray_AS_STRING(room), 4);
}

static PyObject *cached_name(PyObject *module, PyObject *args) {
    PyObject *object, *one, *two;
    if (!PyArg_UnpackTuple(args, "cached_name", 3, 3, &object, &one, &two))
        return NULL;
    return PyObject_CallMethodObjArgs(object, method_name, one, two, NULL);
}

static PyObject *forward(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *rest = PyTuple_GetSlice(args, 1, PyTuple_GET_SIZE(args));
    return PyObject_Call(PyTuple_GET_ITEM(args, 0), rest, kwargs);
}

static PyObject *construct(PyObject *module, PyObject *args) {
    return PyObject_CallFunction(PyTuple_GET_ITEM(args, 0), "([(sO)])", "key", PyTuple_GET_ITEM(args, 1));
}

static PyObject *as_list(PyObject *module, PyObject *item) {
    return PyObject_CallOneArg((PyObject *)&PyList_Type, PyTuple_Pack(1, item));
}

static PyObject *own_methods(PyObject *module, PyObject *item) {
    PyObject *hot = PyList_New(0), *cold = PyList_New(0);
    Py_XDECREF(PyObject_CallMethod(hot, "append", "(O)", item));
    return Py_BuildValue("NN", hot, cold);
}

static PyObject *address(PyObject *module, PyObject *text) {
    PyObject *number = PyLong_FromVoidPtr((void *)PyUnicode_AsUTF8(text));
    return PyUnicode_FromString(PyLong_AsVoidPtr(number));
}

static PyObject *write_to(PyObject *module, PyObject *args) {
    if (PyFile_WriteObject(PyTuple_GET_ITEM(args, 1), PyTuple_GET_ITEM(args, 0), Py_PRINT_RAW) < 0)
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    PyErr_FormatV(PyExc_TypeError, format, values);
    va_end(values);
    return NULL;
}

static PyObject *checked(PyObject *module, PyObject *value) { return complain("not a number: %R", value); }

static PyObject *replace_error(PyObject *module, PyObject *callback) {
    PyObject *result = PyObject_CallNoArgs(callback);
    if (!result) {
        PyErr_Clear();
        PyErr_SetString(PyExc_ValueError, "the callback failed");
    }
    return result;
}

static PyMethodDef methods[] = {
    {"rows", rows, METH_VARARGS, NULL},
    {"option", (PyCFunction)option, METH_VARARGS | METH_KEYWORDS, NULL},
    {"nested_lookup", nested_lookup, METH_O, NULL},
    {"counted", counted, METH_O, NULL},
    {"read_from", read_from, METH_O, NULL},
    {"read_into", read_into, METH_O, NULL},
    {"cached_name", cached_name, METH_VARARGS, NULL},
    {"forward", (PyCFunction)forward, METH_VARARGS | METH_KEYWORDS, NULL},
    {"construct", construct, METH_VARARGS, NULL},
    {"as_list", as_list, METH_O, NULL},
    {"own_methods", own_methods, METH_O, NULL},
    {"address", address, METH_O, NULL},
    {"write_to", write_to, METH_VARARGS, NULL},
    {"checked", checked, METH_O, NULL},
    {"replace_error", replace_error, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "idioms", NULL, -1, methods};

PyMODINIT_FUNC PyInit_idioms(void) {
    PyObject *module = PyModule_Create(&definition);
    method_name = PyUnicode_InternFromString("method");
    return module;
}
