#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define LEFT PyTuple_GET_ITEM(args, 0)
#define RIGHT PyTuple_GET_ITEM(args, 1)

static PyObject *add(PyObject *module, PyObject *args) { return PyNumber_Add(LEFT, RIGHT); }
static PyObject *multiply(PyObject *module, PyObject *args) { return PyNumber_Multiply(LEFT, RIGHT); }
static PyObject *grow(PyObject *module, PyObject *args) { return PyNumber_InPlaceAdd(LEFT, RIGHT); }
static PyObject *less(PyObject *module, PyObject *args) { return PyObject_RichCompare(LEFT, RIGHT, Py_LT); }
static PyObject *greater(PyObject *module, PyObject *args) { return PyObject_RichCompare(LEFT, RIGHT, Py_GT); }
static PyObject *as_long(PyObject *module, PyObject *number) { return PyLong_FromLong(PyLong_AsLong(number)); }

static PyObject *bounds(PyObject *module, PyObject *slice) {
    Py_ssize_t start, stop, step;
    if (PySlice_Unpack(slice, &start, &stop, &step) < 0)
        return NULL;
    return Py_BuildValue("nn", start, stop);
}

static PyMethodDef methods[] = {
    {"add", add, METH_VARARGS, NULL},
    {"multiply", multiply, METH_VARARGS, NULL},
    {"grow", grow, METH_VARARGS, NULL},
    {"less", less, METH_VARARGS, NULL},
    {"greater", greater, METH_VARARGS, NULL},
    {"as_long", as_long, METH_O, NULL},
    {"bounds", bounds, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "algebra", NULL, -1, methods};

PyMODINIT_FUNC PyInit_algebra(void) { return PyModule_Create(&definition); }
