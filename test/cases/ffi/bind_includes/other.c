static PyObject *keep(PyObject *self, PyObject *value) { return Py_NewRef(value); }
static PyObject *drop(PyObject *self, PyObject *value) { Py_RETURN_NONE; }

static PyMethodDef other_methods[] = {{"keep", keep, METH_O}, {"drop", drop, METH_O}, {NULL}};
