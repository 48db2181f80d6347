// Cases fall through, break, and may lie within a loop.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int choose(int kind, int value) {
    int held = 0, result = 0;
    switch (kind) {
    default:
        held = value;
    case 1 ... 3:
        result = held;
        break;
    case 4:
        sink(held); // $ clean
        return 0;
    }
    return result;
}

static void unrolled(int *to, const int *from, int count) {
    int rounds = (count + 1) / 2;
    switch (count % 2) {
    case 0: do { *to++ = *from++;
    case 1: *to++ = *from++;
            } while (--rounds > 0);
    }
}

int main(void) {
    sink(choose(0, source())); // $ flow
    choose(4, source());
    sink(choose(source(), 1)); // $ clean
    int from[3] = {0, 0, source()}, to[3];
    unrolled(to, from, 3);
    sink(to[2]); // $ flow
    return 0;
}
