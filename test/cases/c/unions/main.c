// The members of a union share their storage; what lies beside the union does not.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

union number { int whole; unsigned natural; int parts[2]; struct { int low, high; } halves; };
struct tagged { int tag; union { int count; unsigned mask; }; };

int main(void) {
    union number n, m;
    n.whole = source();
    m.whole = 1;
    sink(n.natural); // $ flow
    sink(n.parts[0]); // $ flow
    sink(n.halves.low); // $ flow
    sink(m.natural); // $ clean
    m.halves.low = source();
    sink(m.whole); // $ flow
    struct tagged t = {0};
    t.count = source();
    sink(t.mask); // $ flow
    sink(t.tag); // $ clean
    return 0;
}
