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
static PyObject *describe(PyObject *self, PyObject *unused) { return PyObject_CallMethod(self, "get", NULL); }

static PyMethodDef pair_methods[] = {
    {"get", (PyCFunction)get_left, METH_NOARGS}, {"describe", describe, METH_NOARGS}, {NULL},
};
static PyTypeObject PairType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "family.Pair",
    .tp_basicsize = sizeof(Pair), .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew, .tp_init = (initproc)pair_init, .tp_methods = pair_methods,
};

typedef struct { Pair pair; int unused; } Child;

static PyObject *child_other(Child *self, PyObject *unused) { return Py_NewRef(self->pair.right); }

static PyMethodDef child_methods[] = {{"other", (PyCFunction)child_other, METH_NOARGS}, {NULL}};
static PyMemberDef child_members[] = {{"right", T_OBJECT, offsetof(Child, pair.right)}, {NULL}};
static PyTypeObject ChildType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "family.Child",
    .tp_basicsize = sizeof(Child), .tp_base = &PairType, .tp_methods = child_methods, .tp_members = child_members,
};

typedef struct { PyObject_HEAD PyObject *held; } Frozen;

static PyObject *frozen_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    Frozen *self = (Frozen *)type->tp_alloc(type, 0);
    self->held = Py_NewRef(PyTuple_GET_ITEM(args, 0));
    return (PyObject *)self;
}

static PyMemberDef frozen_members[] = {{"value", T_OBJECT, offsetof(Frozen, held), READONLY}, {NULL}};
static PyTypeObject FrozenType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "family.Frozen",
    .tp_basicsize = sizeof(Frozen), .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = frozen_new, .tp_members = frozen_members,
};

typedef struct { PyListObject list; PyObject *label; } Stack;

static int stack_init(Stack *self, PyObject *args, PyObject *kwargs) {
    self->label = PyUnicode_FromString("stack");
    return PyList_Type.tp_init((PyObject *)self, args, kwargs);
}

static PyObject *stack_top(PyObject *self, PyObject *unused) {
    return Py_NewRef(PyList_GET_ITEM(self, PyList_GET_SIZE(self) - 1));
}

static PyMethodDef stack_methods[] = {{"top", stack_top, METH_NOARGS}, {NULL}};
static PyMemberDef stack_members[] = {{"label", T_OBJECT, offsetof(Stack, label)}, {NULL}};
static PyTypeObject StackType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "family.Stack",
    .tp_basicsize = sizeof(Stack), .tp_init = (initproc)stack_init, .tp_methods = stack_methods, .tp_members = stack_members,
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "family", NULL, -1, NULL};

PyMODINIT_FUNC PyInit_family(void) {
    PyObject *module = PyModule_Create(&definition);
    StackType.tp_base = &PyList_Type;
    PyModule_AddType(module, &ChildType);
    PyModule_AddType(module, &PairType);
    PyModule_AddType(module, &FrozenType);
    PyModule_AddType(module, &StackType);
    return module;
}
