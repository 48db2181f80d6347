#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <numpy/arrayobject.h>

static PyObject *scaled(PyObject *module, PyObject *args) {
    PyObject *given;
    double factor;
    if (!PyArg_ParseTuple(args, "Od", &given, &factor))
        return NULL;
    PyArrayObject *in = (PyArrayObject *)PyArray_FROM_OTF(given, NPY_DOUBLE, NPY_ARRAY_IN_ARRAY);
    PyArrayObject *out = (PyArrayObject *)PyArray_SimpleNew(2, PyArray_DIMS(in), NPY_DOUBLE);
    for (npy_intp row = 0; row < PyArray_DIM(in, 0); row++)
        for (npy_intp column = 0; column < PyArray_DIM(in, 1); column++)
            *(double *)PyArray_GETPTR2(out, row, column) = factor * *(double *)PyArray_GETPTR2(in, row, column);
    Py_DECREF(in);
    return PyArray_Return(out);
}

static PyObject *shape(PyObject *module, PyObject *given) {
    PyArrayObject *array = (PyArrayObject *)PyArray_FROM_OTF(given, NPY_DOUBLE, NPY_ARRAY_IN_ARRAY);
    return Py_BuildValue("inn", PyArray_NDIM(array), PyArray_DIM(array, 0), PyArray_DIMS(array)[1]);
}

static PyObject *add(PyObject *module, PyObject *args) {
    PyArrayObject *to, *from;
    double amount;
    if (!PyArg_ParseTuple(args, "O!O!d", &PyArray_Type, &to, &PyArray_Type, &from, &amount))
        return NULL;
    npy_float64 *out = PyArray_DATA(to);
    const npy_float64 *in = PyArray_DATA(from);
    NPY_BEGIN_ALLOW_THREADS
    for (npy_intp at = 0; at < PyArray_SIZE(to); at++)
        out[at] = in[at] + amount;
    NPY_END_ALLOW_THREADS
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"scaled", scaled, METH_VARARGS, NULL},
    {"shape", shape, METH_O, NULL},
    {"add", add, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "kernels", NULL, -1, methods};

PyMODINIT_FUNC PyInit_kernels(void) {
    PyObject *module = PyModule_Create(&definition);
    import_array();
    return module;
}
