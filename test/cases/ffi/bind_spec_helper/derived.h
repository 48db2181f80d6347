static PyType_Slot late_slots[] = {{Py_tp_base, NULL}, {0, NULL}};
static PyType_Spec late_spec = {"helped.Late", sizeof(Pair), 0, Py_TPFLAGS_DEFAULT, late_slots};

static PyType_Slot derived_slots[] = {{0, NULL}};
static PyType_Spec derived_spec = {"helped.Derived", sizeof(Pair), 0, Py_TPFLAGS_DEFAULT, derived_slots};
