#define PY_SSIZE_T_CLEAN
#include <Python.h>

typedef struct {
    PyObject_HEAD
    char *bytes;
    PyObject *label;
} Block;

static int block_getbuffer(Block *self, Py_buffer *view, int flags) {
    return PyBuffer_FillInfo(view, (PyObject *)self, self->bytes, 4, 0, flags);
}

static PyBufferProcs block_buffer = {(getbufferproc)block_getbuffer, NULL};

static PyTypeObject BlockType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "views.Block",
    .tp_basicsize = sizeof(Block),
    .tp_as_buffer = &block_buffer,
};

static PyObject *block(PyObject *module, PyObject *args) {
    const char *bytes;
    PyObject *label;
    if (!PyArg_ParseTuple(args, "yO", &bytes, &label))
        return NULL;
    Block *made = PyObject_New(Block, &BlockType);
    made->bytes = PyMem_Malloc(4);
    memcpy(made->bytes, bytes, 4);
    made->label = Py_NewRef(label);
    return (PyObject *)made;
}

static PyObject *label(PyObject *module, PyObject *object) { return Py_NewRef(((Block *)object)->label); }

static PyObject *copy(PyObject *module, PyObject *args) {
    Py_buffer to, from;
    if (!PyArg_ParseTuple(args, "w*y*", &to, &from))
        return NULL;
    for (Py_ssize_t at = 0; at < from.len; at++)
        ((char *)to.buf)[at] = ((char *)from.buf)[at];
    PyBuffer_Release(&to);
    PyBuffer_Release(&from);
    Py_RETURN_NONE;
}

static PyObject *read_all(PyObject *module, PyObject *exporter) {
    Py_buffer view;
    if (PyObject_GetBuffer(exporter, &view, PyBUF_SIMPLE) < 0)
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize(view.buf, view.len);
    PyBuffer_Release(&view);
    return bytes;
}

static PyObject *poke(PyObject *module, PyObject *args) {
    Py_buffer view;
    unsigned char a, b, c, d;
    if (!PyArg_ParseTuple(args, "w*bbbb", &view, &a, &b, &c, &d))
        return NULL;
    unsigned char *bytes = view.buf;
    bytes[0] = a, bytes[1] = b, bytes[2] = c, bytes[3] = d;
    PyBuffer_Release(&view);
    Py_RETURN_NONE;
}

static PyObject *lend(PyObject *module, PyObject *callback) {
    char room[4] = "";
    Py_XDECREF(PyObject_CallOneArg(callback, PyMemoryView_FromMemory(room, 4, PyBUF_WRITE)));
    return PyBytes_FromStringAndSize(room, 4);
}

static PyObject *window(PyObject *module, PyObject *exporter) { return PyMemoryView_FromObject(exporter); }

static PyMethodDef methods[] = {
    {"block", block, METH_VARARGS, NULL},
    {"label", label, METH_O, NULL},
    {"copy", copy, METH_VARARGS, NULL},
    {"read_all", read_all, METH_O, NULL},
    {"poke", poke, METH_VARARGS, NULL},
    {"lend", lend, METH_O, NULL},
    {"window", window, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "views", NULL, -1, methods};

PyMODINIT_FUNC PyInit_views(void) {
    PyObject *module = PyModule_Create(&definition);
    PyType_Ready(&BlockType);
    return module;
}
