#define PY_SSIZE_T_CLEAN
#include <Python.h>

typedef struct {
    char *name;
    char *mode;
} Handle;

typedef PyObject *(*Picker)(PyObject *, PyObject *);

static PyObject *pick_left(PyObject *left, PyObject *right) { return Py_NewRef(left); }
static PyObject *pick_right(PyObject *left, PyObject *right) { return Py_NewRef(right); }

static void *table[] = {pick_left, pick_right};

static PyStructSequence_Field fields[] = {{"name", NULL}, {"size", NULL}, {NULL}};
static PyStructSequence_Desc description = {"handles.Entry", NULL, fields, 2};
static PyTypeObject *EntryType;
static PyTypeObject StaticEntryType;

static PyObject *open_handle(PyObject *module, PyObject *args) {
    const char *name, *mode;
    if (!PyArg_ParseTuple(args, "ss", &name, &mode))
        return NULL;
    Handle *handle = PyMem_New(Handle, 1);
    handle->name = strdup(name);
    handle->mode = strdup(mode);
    return PyCapsule_New(handle, "handle", NULL);
}

static PyObject *name_of(PyObject *module, PyObject *capsule) {
    Handle *handle = PyCapsule_GetPointer(capsule, "handle");
    return PyUnicode_FromString(handle->name);
}

static PyObject *through_table(PyObject *module, PyObject *args) {
    void **api = PyCapsule_Import("handles._C_API", 0);
    PyObject *left = PyTuple_GET_ITEM(args, 0), *right = PyTuple_GET_ITEM(args, 1);
    return Py_BuildValue("NN", ((Picker)api[0])(left, right), ((Picker)api[1])(left, right));
}

static PyObject *entry(PyObject *module, PyObject *name) {
    PyObject *made = PyStructSequence_New(EntryType);
    PyStructSequence_SetItem(made, 0, Py_NewRef(name));
    PyStructSequence_SetItem(made, 1, PyLong_FromLong(1));
    return made;
}

static PyObject *static_entry(PyObject *module, PyObject *name) {
    PyObject *made = PyStructSequence_New(&StaticEntryType);
    PyStructSequence_SET_ITEM(made, 0, Py_NewRef(name));
    PyStructSequence_SET_ITEM(made, 1, PyLong_FromLong(1));
    return made;
}

static PyObject *weaken(PyObject *module, PyObject *object) { return PyWeakref_NewRef(object, NULL); }
static PyObject *follow(PyObject *module, PyObject *reference) { return Py_NewRef(PyWeakref_GetObject(reference)); }

static PyMethodDef methods[] = {
    {"open_handle", open_handle, METH_VARARGS, NULL},
    {"name_of", name_of, METH_O, NULL},
    {"through_table", through_table, METH_VARARGS, NULL},
    {"entry", entry, METH_O, NULL},
    {"static_entry", static_entry, METH_O, NULL},
    {"weaken", weaken, METH_O, NULL},
    {"follow", follow, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "handles", NULL, -1, methods};

PyMODINIT_FUNC PyInit_handles(void) {
    PyObject *module = PyModule_Create(&definition);
    EntryType = PyStructSequence_NewType(&description);
    PyStructSequence_InitType2(&StaticEntryType, &description);
    PyModule_AddObject(module, "_C_API", PyCapsule_New(table, "handles._C_API", NULL));
    return module;
}
