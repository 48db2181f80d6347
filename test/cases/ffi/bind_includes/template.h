static PyObject *NAMED(POSITION)(PyObject *module, PyObject *args) {
    return Py_NewRef(PyTuple_GET_ITEM(args, POSITION));
}
