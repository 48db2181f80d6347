// Structs are carved out of a block of bytes.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static _Alignas(16) char arena[256];
static int used;

static void *carve(int size) { void *block = arena + used; used += size; return block; }

struct box { int value, spare; };

int main(void) {
    struct box *a = carve(sizeof *a), *b = carve(sizeof *b);
    a->value = source();
    b->value = 0;
    sink(a->value); // $ flow
    sink(used); // $ clean
    return 0;
}
