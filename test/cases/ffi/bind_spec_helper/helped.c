#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

typedef struct { PyObject_HEAD PyObject *left, *right; } Pair;

static int pair_init(Pair *self, PyObject *args, PyObject *kwargs) {
    PyObject *left, *right;
    if (!PyArg_ParseTuple(args, "OO", &left, &right))
        return -1;
    self->left = Py_NewRef(left);
    self->right = Py_NewRef(right);
    return 0;
}

static PyObject *get_left(Pair *self, PyObject *unused) { return Py_NewRef(self->left); }
static PyObject *get_right(Pair *self, PyObject *unused) { return Py_NewRef(self->right); }
static PyObject *echo(PyObject *self, PyObject *key) { return Py_NewRef(key); }

static PyMethodDef left_methods[] = {{"get", (PyCFunction)get_left, METH_NOARGS}, {NULL}};
static PyMethodDef right_methods[] = {{"get", (PyCFunction)get_right, METH_NOARGS}, {NULL}};

#include "derived.h"

static PyObject *make_type(const char *name, PyMethodDef *methods) {
    PyType_Slot slots[] = {{Py_tp_init, pair_init}, {Py_tp_methods, methods}, {0, NULL}};
    PyType_Spec spec = {name, sizeof(Pair), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    return PyType_FromSpec(&spec);
}

static PyObject *make_stepwise(const char *name, PyMethodDef *methods, binaryfunc subscript) {
    PyType_Slot slots[4] = {{Py_tp_init, pair_init}};
    int count = 1;
    slots[count].slot = Py_tp_methods;
    slots[count++].pfunc = methods;
    if (subscript)
        slots[count++] = (PyType_Slot){Py_mp_subscript, subscript};
    PyType_Spec spec = {name, sizeof(Pair), 0, Py_TPFLAGS_DEFAULT, slots};
    return PyType_FromSpec(&spec);
}

static int populate(PyObject *module) {
    PyObject *right = make_type("helped.Right", right_methods);
    PyModule_AddType(module, (PyTypeObject *)right);
    PyModule_AddType(module, (PyTypeObject *)make_type("helped.Left", left_methods));
    PyModule_AddObject(module, "Stepwise", make_stepwise("helped.Stepwise", left_methods, echo));
    PyModule_AddObject(module, "Derived", PyType_FromSpecWithBases(&derived_spec, PyTuple_Pack(1, right)));
    late_slots[0].pfunc = right;
    PyModule_AddObject(module, "Late", PyType_FromSpec(&late_spec));
    return 0;
}

static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, populate}, {0, NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "helped", NULL, 0, NULL, module_slots};

PyMODINIT_FUNC PyInit_helped(void) { return PyModuleDef_Init(&definition); }
