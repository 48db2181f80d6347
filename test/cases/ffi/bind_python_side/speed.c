#include <Python.h>

static PyObject *first(PyObject *module, PyObject *args) {
    PyObject *one, *two;
    if (!PyArg_ParseTuple(args, "OO", &one, &two))
        return 0;
    return Py_NewRef(one);
}

static PyObject *second(PyObject *module, PyObject *args) {
    PyObject *one, *two;
    if (!PyArg_ParseTuple(args, "OO", &one, &two))
        return 0;
    return Py_NewRef(two);
}

typedef struct { PyObject_HEAD PyObject *kept; } Keeper;

static PyObject *keep(Keeper *self, PyObject *args) {
    PyObject *dropped;
    if (!PyArg_ParseTuple(args, "OO", &self->kept, &dropped))
        return 0;
    Py_INCREF(self->kept);
    Py_RETURN_NONE;
}

static PyObject *give(Keeper *self, PyObject *unused) { return Py_NewRef(self->kept); }

static PyMethodDef keeper_methods[] = {
    {"keep", (PyCFunction)keep, METH_VARARGS}, {"give", (PyCFunction)give, METH_NOARGS}, {NULL}};
static PyTypeObject KeeperType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "Keeper", .tp_basicsize = sizeof(Keeper), .tp_methods = keeper_methods};

static PyObject *make(PyObject *module, PyObject *unused) {
    if (PyType_Ready(&KeeperType) < 0)
        return 0;
    Keeper *self = PyObject_New(Keeper, &KeeperType);
    return self ? (PyObject *)self : PyErr_NoMemory();
}

static PyMethodDef methods[] = {
    {"first_picker", first, METH_VARARGS}, {"second_picker", second, METH_VARARGS}, {"make", make, METH_NOARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_speed", NULL, -1, methods};

PyMODINIT_FUNC PyInit__speed(void) { return PyModule_Create(&definition); }
