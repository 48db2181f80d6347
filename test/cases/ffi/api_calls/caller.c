#define PY_SSIZE_T_CLEAN
#include <Python.h>

typedef struct {
    PyObject *on_value;
    PyObject *on_done;
} State;

static PyObject *spread(PyObject *module, PyObject *args) {
    return PyObject_CallFunction(PyTuple_GET_ITEM(args, 0), "O", PyTuple_GET_ITEM(args, 1));
}

static PyObject *by_keyword(PyObject *module, PyObject *args) {
    PyObject *keywords = Py_BuildValue("{sO}", "two", PyTuple_GET_ITEM(args, 1));
    return PyObject_Call(PyTuple_GET_ITEM(args, 0), Py_BuildValue("(s)", "safe"), keywords);
}

static PyObject *vector(PyObject *module, PyObject *args) {
    PyObject *stack[] = {NULL, Py_None, PyTuple_GET_ITEM(args, 1)};
    PyObject *names = Py_BuildValue("(s)", "two");
    return PyObject_Vectorcall(PyTuple_GET_ITEM(args, 0), stack + 1, 1 | PY_VECTORCALL_ARGUMENTS_OFFSET, names);
}

static PyObject *methods_of(PyObject *module, PyObject *args) {
    _Py_IDENTIFIER(first);
    PyObject *pair = PyTuple_GET_ITEM(args, 0), *value = PyTuple_GET_ITEM(args, 1);
    PyObject *stack[] = {pair, Py_None, value};
    return Py_BuildValue("NNN", PyObject_CallMethodObjArgs(pair, PyUnicode_FromString("first"), Py_None, value, NULL),
                         PyObject_VectorcallMethod(PyUnicode_FromString("second"), stack, 3, NULL),
                         _PyObject_CallMethodId(pair, &PyId_first, "sO", "safe", value));
}

static PyObject *imported(PyObject *module, PyObject *value) {
    return PyObject_CallMethod(PyImport_ImportModule("json"), "dumps", "(O)", value);
}

static PyObject *listen(PyObject *module, PyObject *args) {
    State *state = PyModule_GetState(module);
    if (!PyArg_ParseTuple(args, "OO", &state->on_value, &state->on_done))
        return NULL;
    Py_INCREF(state->on_value);
    Py_INCREF(state->on_done);
    Py_RETURN_NONE;
}

static PyObject *fire(PyObject *module, PyObject *value) {
    State *state = PyModule_GetState(module);
    Py_XDECREF(PyObject_CallFunctionObjArgs(state->on_value, value, NULL));
    return PyObject_CallFunction(state->on_done, "s", "done");
}

static PyObject *mirror(PyObject *module, PyObject *record) {
    PyObject_SetAttrString(record, "hot_copy", PyObject_GetAttrString(record, "hot"));
    PyObject_GenericSetAttr(record, PyUnicode_FromString("cold_copy"), PyObject_GetAttr(record, PyUnicode_FromString("cold")));
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"spread", spread, METH_VARARGS, NULL},
    {"by_keyword", by_keyword, METH_VARARGS, NULL},
    {"vector", vector, METH_VARARGS, NULL},
    {"methods_of", methods_of, METH_VARARGS, NULL},
    {"imported", imported, METH_O, NULL},
    {"listen", listen, METH_VARARGS, NULL},
    {"fire", fire, METH_O, NULL},
    {"mirror", mirror, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "caller", NULL, sizeof(State), methods};

PyMODINIT_FUNC PyInit_caller(void) { return PyModule_Create(&definition); }
