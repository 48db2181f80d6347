#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *copy_text(PyObject *module, PyObject *args) {
    PyObject *text, *pattern;
    if (!PyArg_ParseTuple(args, "UU", &text, &pattern))
        return NULL;
    Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    PyObject *copy = PyUnicode_New(length, PyUnicode_MAX_CHAR_VALUE(pattern));
    int kind = PyUnicode_KIND(pattern);
    void *data = PyUnicode_DATA(copy);
    for (Py_ssize_t at = 0; at < length; at++)
        PyUnicode_WRITE(kind, data, at, PyUnicode_READ(PyUnicode_KIND(text), PyUnicode_DATA(text), at));
    return copy;
}

static PyObject *copy_narrow(PyObject *module, PyObject *text) {
    PyObject *copy = PyUnicode_New(PyUnicode_GET_LENGTH(text), 127);
    Py_UCS1 *from = PyUnicode_1BYTE_DATA(text), *to = PyUnicode_1BYTE_DATA(copy);
    while (*from)
        *to++ = *from++;
    return copy;
}

static PyObject *copy_bytes(PyObject *module, PyObject *data) {
    PyObject *copy = PyBytes_FromStringAndSize(NULL, 64);
    memcpy(PyBytes_AS_STRING(copy), PyBytes_AS_STRING(data), PyBytes_GET_SIZE(data));
    if (_PyBytes_Resize(&copy, PyBytes_GET_SIZE(data)) < 0)
        return NULL;
    return copy;
}

static PyObject *join(PyObject *module, PyObject *parts) { return PyUnicode_Join(PyUnicode_FromString(","), parts); }

static PyObject *concat(PyObject *module, PyObject *args) {
    PyObject *left = PyUnicode_AsUTF8String(PyTuple_GetItem(args, 0));
    PyObject *plain = PyByteArray_FromObject(left);
    PyBytes_ConcatAndDel(&left, PyUnicode_AsEncodedString(PyTuple_GetItem(args, 1), "ascii", NULL));
    return Py_BuildValue("NN", left, plain);
}

static PyObject *describe(PyObject *module, PyObject *object) {
    return PyUnicode_FromFormat("%s: %R", Py_TYPE(object)->tp_name, object);
}

static char *room(void) { return PyMem_Malloc(32); }

static PyObject *through_heap(PyObject *module, PyObject *args) {
    char *first = room(), *second = room();
    PyOS_snprintf(first, 32, "<%s>", PyUnicode_AsUTF8(PyTuple_GetItem(args, 0)));
    PyOS_snprintf(second, 32, "<%s>", PyUnicode_AsUTF8(PyTuple_GetItem(args, 1)));
    first = PyMem_Realloc(first, 64);
    return Py_BuildValue("ss", first, second);
}

static PyMethodDef methods[] = {
    {"copy_text", copy_text, METH_VARARGS, NULL},
    {"copy_narrow", copy_narrow, METH_O, NULL},
    {"copy_bytes", copy_bytes, METH_O, NULL},
    {"join", join, METH_O, NULL},
    {"concat", concat, METH_VARARGS, NULL},
    {"describe", describe, METH_O, NULL},
    {"through_heap", through_heap, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "strings", NULL, -1, methods};

PyMODINIT_FUNC PyInit_strings(void) { return PyModule_Create(&definition); }
