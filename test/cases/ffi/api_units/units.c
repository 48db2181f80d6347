#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define TEXT "s"

static PyObject *encoded(PyObject *module, PyObject *args) {
    char *first = NULL, *second = NULL;
    Py_ssize_t size;
    int count;
    if (!PyArg_ParseTuple(args, "es#eti:encoded", "utf-8", &first, &size, "utf-8", &second, &count))
        return NULL;
    PyObject *result = Py_BuildValue("y#yi", first, size, second, count);
    PyMem_Free(first);
    PyMem_Free(second);
    return result;
}

static PyObject *into_own_buffer(PyObject *module, PyObject *args) {
    char room[32];
    char *buffer = room;
    Py_ssize_t size = sizeof room;
    if (!PyArg_ParseTuple(args, "es#", "ascii", &buffer, &size))
        return NULL;
    return PyUnicode_FromString(room);
}

static PyObject *mixed(PyObject *module, PyObject *args) {
    Py_complex number;
    int truth, letter;
    char byte;
    if (!PyArg_ParseTuple(args, "DpcC;four values", &number, &truth, &byte, &letter))
        return NULL;
    return Py_BuildValue("DicC", &number, truth, byte, letter);
}

static PyObject *nested(PyObject *module, PyObject *args) {
    int count;
    const char *left, *right;
    if (!PyArg_ParseTuple(args, "(i(" TEXT TEXT "))", &count, &left, &right))
        return NULL;
    return Py_BuildValue("[s,s]", left, right);
}

static PyObject *either(PyObject *module, PyObject *args) {
    int width, height;
    if (!PyArg_ParseTuple(args, "i", &width)) {
        PyErr_Clear();
        if (!PyArg_ParseTuple(args, "(ii)", &width, &height))
            return NULL;
    }
    return PyLong_FromLong(width);
}

static PyObject *chosen(PyObject *module, PyObject *args) {
    const char *first, *second = "";
    const char *format = PyTuple_GET_SIZE(args) > 1 ? "ss" : "s";
    if (!PyArg_ParseTuple(args, format, &first, &second))
        return NULL;
    return Py_BuildValue("ss", first, second);
}

static PyObject *named(PyObject *module, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"", "middle", "last", NULL};
    const char *first, *middle = NULL, *last = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "s|z$z", names, &first, &middle, &last))
        return NULL;
    return Py_BuildValue("szz", first, middle, last);
}

static int parse(PyObject *args, const char *format, ...) {
    va_list outputs;
    va_start(outputs, format);
    int status = PyArg_VaParse(args, format, outputs);
    va_end(outputs);
    return status;
}

static PyObject *make_text(void *text) { return PyUnicode_FromString(text); }

static PyObject *wrapped(PyObject *module, PyObject *args) {
    char *first, *second;
    if (!parse(args, "ss", &first, &second))
        return NULL;
    return Py_BuildValue("{s:O&,s:S&}", "first", make_text, first, "second", make_text, second);
}

static PyObject *path(PyObject *module, PyObject *args) {
    PyObject *from, *to;
    if (!PyArg_ParseTuple(args, "O&O&", PyUnicode_FSConverter, &from, PyUnicode_FSConverter, &to))
        return NULL;
    return Py_BuildValue("NN", from, to);
}

static PyMethodDef methods[] = {
    {"encoded", encoded, METH_VARARGS, NULL},
    {"into_own_buffer", into_own_buffer, METH_VARARGS, NULL},
    {"mixed", mixed, METH_VARARGS, NULL},
    {"nested", nested, METH_VARARGS, NULL},
    {"either", either, METH_VARARGS, NULL},
    {"chosen", chosen, METH_VARARGS, NULL},
    {"named", (PyCFunction)named, METH_VARARGS | METH_KEYWORDS, NULL},
    {"wrapped", wrapped, METH_VARARGS, NULL},
    {"path", path, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "units", NULL, -1, methods};

PyMODINIT_FUNC PyInit_units(void) { return PyModule_Create(&definition); }
