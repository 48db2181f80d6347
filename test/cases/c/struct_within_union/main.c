// A write to a struct within a union is seen through the union's scalar.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

union number { int whole; struct { int low, high; } halves; };

int main(void) {
    union number n;
    n.whole = 1;
    n.halves.low = source();
    sink(n.whole); // $ flow
    return 0;
}
