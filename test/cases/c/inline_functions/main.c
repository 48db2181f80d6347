// A header's functions serve each file, and its statics are each file's own.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#include "shared.h"

int other_held(void), other_same(int);

int main(void) {
    sink(same(source())); // $ flow
    sink(other_same(1)); // $ clean
    hold(source());
    sink(get_held()); // $ flow
    sink(other_held()); // $ clean
    return 0;
}
