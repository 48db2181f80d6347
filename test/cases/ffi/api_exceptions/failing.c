#define PY_SSIZE_T_CLEAN
#include <Python.h>

static PyObject *Error, *NarrowError;

static PyObject *own(PyObject *module, PyObject *args) {
    const char *text, *key;
    if (!PyArg_ParseTuple(args, "ss", &text, &key))
        return NULL;
    if (*text)
        return PyErr_Format(Error, "bad text %s", text);
    PyErr_SetString(PyExc_KeyError, key);
    return NULL;
}

static PyObject *narrow(PyObject *module, PyObject *value) {
    PyErr_SetObject(NarrowError, Py_BuildValue("iO", 7, value));
    return NULL;
}

static PyObject *missing(PyObject *module, PyObject *path) {
    errno = ENOENT;
    return PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path);
}

static PyObject *relay(PyObject *module, PyObject *callback) {
    PyObject *type, *value, *traceback;
    PyObject *result = PyObject_CallNoArgs(callback);
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_Restore(type, value, traceback);
    return result;
}

static PyObject *catch(PyObject *module, PyObject *callback) {
    PyObject *type, *value, *traceback;
    PyObject *result = PyObject_CallNoArgs(callback);
    if (result)
        return result;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    return PyObject_Str(value);
}

static PyMethodDef methods[] = {
    {"own", own, METH_VARARGS, NULL},
    {"narrow", narrow, METH_O, NULL},
    {"missing", missing, METH_O, NULL},
    {"relay", relay, METH_O, NULL},
    {"catch", catch, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "failing", NULL, -1, methods};

PyMODINIT_FUNC PyInit_failing(void) {
    PyObject *module = PyModule_Create(&definition);
    Error = PyErr_NewException("failing.Error", PyExc_ValueError, NULL);
    NarrowError = PyErr_NewExceptionWithDoc("failing.NarrowError", "A narrower one.", Error, NULL);
    PyModule_AddObjectRef(module, "Error", Error);
    return module;
}
