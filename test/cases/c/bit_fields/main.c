// Bit-fields are members like any other, and an unnamed one takes no initialiser.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct flags { unsigned kind : 3; unsigned : 2; unsigned size : 16; int spare : 8; };

int main(void) {
    struct flags f = {1, source(), 2};
    sink(f.kind); // $ clean
    sink(f.size); // $ flow
    sink(f.spare); // $ clean
    f.size = 0;
    sink(f.size); // $ clean
    f.size |= source();
    sink(f.size); // $ flow
    return 0;
}
