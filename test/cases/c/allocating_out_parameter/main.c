// Each call of a function that allocates through an out-parameter gives its own object.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct handle { int value; };

static int open_handle(struct handle **out) { *out = calloc(1, sizeof **out); return *out == NULL; }

int main(void) {
    struct handle *a, *b;
    open_handle(&a);
    open_handle(&b);
    a->value = source();
    b->value = 0;
    sink(a->value); // $ flow
    sink(b->value); // $ clean
    return 0;
}
