#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

typedef struct { PyObject_HEAD PyObject *left, *right; struct { PyObject *note; } extra; } Pair;

static int pair_init(Pair *self, PyObject *args, PyObject *kwargs) {
    PyObject *left, *right;
    if (!PyArg_ParseTuple(args, "OO", &left, &right))
        return -1;
    self->left = Py_NewRef(left);
    self->right = Py_NewRef(right);
    return 0;
}

enum { LEFT, RIGHT };

static PyObject *get_side(Pair *self, void *side) {
    switch ((intptr_t)side) {
    case LEFT:
        return Py_NewRef(self->left);
    default:
        return Py_NewRef(self->right);
    }
}

static int set_side(Pair *self, PyObject *value, void *side) {
    if (side == (void *)LEFT)
        self->left = Py_NewRef(value);
    else
        self->right = Py_NewRef(value);
    return 0;
}

static int set_at(PyObject *self, PyObject *value, void *offset) {
    *(PyObject **)((char *)self + (size_t)offset) = Py_NewRef(value);
    return 0;
}

static PyObject *read_note(Pair *self, PyObject *unused) { return Py_NewRef(self->extra.note); }

static PyObject *write_note(Pair *self, PyObject *note) {
    self->extra.note = Py_NewRef(note);
    Py_RETURN_NONE;
}

static PyObject *of_right(PyTypeObject *type, PyObject *right) {
    Pair *self = (Pair *)type->tp_alloc(type, 0);
    self->left = Py_NewRef(Py_None);
    self->right = Py_NewRef(right);
    return (PyObject *)self;
}

static PyObject *echo(PyObject *null, PyObject *value) { return Py_NewRef(value); }

static PyGetSetDef getsets[] = {
    {"first", (getter)get_side, (setter)set_side, NULL, (void *)LEFT},
    {"second", (getter)get_side, (setter)set_side, NULL, (void *)RIGHT},
    {"placed", NULL, set_at, NULL, (void *)offsetof(Pair, right)},
    {NULL},
};
static PyMemberDef members[] = {{"note", T_OBJECT, offsetof(Pair, extra.note)}, {NULL}};
static PyMethodDef methods[] = {
    {"read_note", (PyCFunction)read_note, METH_NOARGS},
    {"write_note", (PyCFunction)write_note, METH_O},
    {"of_right", (PyCFunction)of_right, METH_O | METH_CLASS},
    {"echo", echo, METH_O | METH_STATIC},
    {NULL},
};

static PyTypeObject PairType = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "props.Pair",
    .tp_basicsize = sizeof(Pair), .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew, .tp_init = (initproc)pair_init,
    .tp_getset = getsets, .tp_members = members, .tp_methods = methods,
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "props", NULL, -1, NULL};

PyMODINIT_FUNC PyInit_props(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddType(module, &PairType);
    return module;
}
