static PyType_Slot derived_slots[] = {{0, NULL}};
static PyType_Spec derived_spec = {"helped.Derived", sizeof(Pair), 0, Py_TPFLAGS_DEFAULT, derived_slots};
