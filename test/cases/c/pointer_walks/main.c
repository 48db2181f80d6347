// A moved pointer still points into its array.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int main(void) {
    int from[4] = {0, 0, source(), 0}, to[4] = {0}, other[4] = {0};
    int *p = from + 1;
    sink(*p); // $ clean
    sink(p[1]); // $ flow
    p += 2;
    sink(p[-1]); // $ flow
    sink(*--p); // $ flow
    sink(2[from]); // $ flow
    for (int *in = from, *out = to; in < from + 4;) *out++ = *in++;
    sink(to[2]); // $ flow
    sink(other[2]); // $ clean
    sink((int)(p - from)); // $ clean
    int *slot = &other[1];
    slot[1] = source();
    sink(other[2]); // $ flow
    sink(other[1]); // $ clean
    return 0;
}
