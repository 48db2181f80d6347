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

static PyMethodDef left_methods[] = {{"get", (PyCFunction)get_left, METH_NOARGS}, {NULL}};
static PyMethodDef right_methods[] = {{"get", (PyCFunction)get_right, METH_NOARGS}, {NULL}};

static PyTypeObject LeftType = {PyVarObject_HEAD_INIT(NULL, 0) "shelf.Left", sizeof(Pair)};
static PyTypeObject RightType;
static PyTypeObject HiddenType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "shelf.Hidden", .tp_basicsize = sizeof(Pair), .tp_methods = left_methods,
};

static PyObject *hide(PyObject *module, PyObject *value) {
    Pair *pair = PyObject_New(Pair, &HiddenType);
    pair->left = Py_NewRef(value);
    return (PyObject *)pair;
}

static PyObject *hide_in_place(PyObject *module, PyObject *value) {
    Pair *pair = PyObject_Malloc(sizeof(Pair));
    PyObject_Init((PyObject *)pair, &HiddenType);
    pair->left = PyUnicode_FromString("safe");
    pair->right = Py_NewRef(value);
    return (PyObject *)pair;
}

static PyObject *nothing(PyObject *module, PyObject *value) { Py_RETURN_NONE; }

static PyMethodDef methods[] = {{"hide", hide, METH_O}, {"hide_in_place", hide_in_place, METH_O},
                                {"Hidden", nothing, METH_O}, {NULL}};
static struct { const char *name; PyTypeObject *type; } named[] = {{"first", &LeftType}, {"second", &RightType}, {NULL}};

static int populate(PyObject *module) {
    PyTypeObject *types[] = {&LeftType, &RightType};
    RightType.tp_name = "shelf.Right";
    RightType.tp_basicsize = sizeof(Pair);
    LeftType.tp_methods = left_methods;
    RightType.tp_methods = right_methods;
    for (int i = 0; i < 2; i++) {
        types[i]->tp_new = PyType_GenericNew;
        types[i]->tp_init = (initproc)pair_init;
        PyType_Ready(types[i]);
        PyModule_AddObjectRef(module, strrchr(types[i]->tp_name, '.') + 1, (PyObject *)types[i]);
    }
    for (int i = 0; named[i].name; i++)
        PyModule_AddObjectRef(module, named[i].name, (PyObject *)named[i].type);
    PyModule_AddObjectRef(module, "Alias", (PyObject *)&RightType);
    PyType_Ready(&HiddenType);
    return 0;
}

static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, populate}, {0, NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "shelf", NULL, 0, methods, module_slots};

PyMODINIT_FUNC PyInit_shelf(void) { return PyModuleDef_Init(&definition); }
