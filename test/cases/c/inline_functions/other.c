#include "shared.h"

int other_held(void) { return get_held(); }
int other_same(int value) { return same(value); }
