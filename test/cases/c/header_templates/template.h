#define JOIN_(a, b) a##_##b
#define JOIN(a, b) JOIN_(a, b)

static int JOIN(NAME, first)(int first, int second) { return PICK(first, second); }

#undef NAME
#undef PICK
