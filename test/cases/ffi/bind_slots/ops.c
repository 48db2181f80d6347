#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stddef.h>

typedef struct { PyObject_HEAD PyObject *left, *right; vectorcallfunc call; } Pair;

static PyObject *give_second(PyObject *self, PyObject *const *args, size_t count, PyObject *names) {
    return Py_NewRef(args[1]);
}

static int pair_init(Pair *self, PyObject *args, PyObject *kwargs) {
    PyObject *left, *right;
    if (!PyArg_ParseTuple(args, "OO", &left, &right))
        return -1;
    self->left = Py_NewRef(left);
    self->right = Py_NewRef(right);
    self->call = give_second;
    return 0;
}

static PyObject *left_operand(PyObject *left, PyObject *right) { return PyUnicode_Check(left) ? Py_NewRef(left) : PyList_New(0); }
static PyObject *right_operand(PyObject *left, PyObject *right) { return PyUnicode_Check(right) ? Py_NewRef(right) : PyList_New(0); }
static PyObject *pair_next(Pair *self) { return Py_NewRef(self->left); }
static PyObject *pair_item(Pair *self, Py_ssize_t index) { return Py_NewRef(self->left); }
static PyObject *pair_subscript(Pair *self, PyObject *key) { return Py_NewRef(self->right); }
static PyObject *pair_getattro(Pair *self, PyObject *name) { return Py_NewRef(self->left); }

static int pair_assign(Pair *self, PyObject *key, PyObject *value) {
    self->right = Py_XNewRef(value);
    return 0;
}

static PyObject *pair_compare(PyObject *self, PyObject *other, int op) {
    if (op == Py_EQ)
        return Py_NewRef(other);
    Py_RETURN_FALSE;
}

static PyNumberMethods number = {.nb_subtract = right_operand, .nb_matrix_multiply = left_operand};
static PySequenceMethods sequence = {0, 0, 0, (ssizeargfunc)pair_item};
static PyMappingMethods mapping = {0, (binaryfunc)pair_subscript, (objobjargproc)pair_assign};

static PyTypeObject PairType = {
    PyVarObject_HEAD_INIT(NULL, 0) "ops.Pair", sizeof(Pair), 0, 0, offsetof(Pair, call), 0, 0, 0, 0,
    &number, &sequence, &mapping, 0, PyVectorcall_Call, 0, (getattrofunc)pair_getattro, 0, 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL, 0, 0, 0, pair_compare, 0, PyObject_SelfIter, (iternextfunc)pair_next,
    .tp_init = (initproc)pair_init, .tp_new = PyType_GenericNew,
};

static PyObject *advance(PyObject *module, PyObject *iterator) { return Py_TYPE(iterator)->tp_iternext(iterator); }

static PyMethodDef methods[] = {{"advance", advance, METH_O}, {NULL}};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "ops", NULL, -1, methods};

PyMODINIT_FUNC PyInit_ops(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddType(module, &PairType);
    return module;
}
