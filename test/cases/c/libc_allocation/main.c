// Allocations are apart, keep their contents when resized, and take nothing from their size.
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

int main(void) {
    int *a = malloc(source()), *b = calloc(source(), 4), *c = aligned_alloc(16, 16), *d = alloca(8), *e;
    sink(b[0]); // $ clean
    a[1] = d[0] = source();
    a[0] = c[0] = 0;
    a = realloc(a, 8192);
    sink(a[1]); // $ flow
    sink(a[0]); // $ clean
    sink(c[0]); // $ clean
    sink(d[0]); // $ flow
    sink(posix_memalign((void **)&e, 16, source())); // $ clean
    e[0] = 0;
    e[1] = source();
    sink(e[0]); // $ clean
    sink(e[1]); // $ flow
    struct pair *pairs = calloc(1, sizeof *pairs);
    pairs->b = source();
    pairs = reallocarray(pairs, 2, sizeof *pairs);
    sink(pairs->b); // $ flow
    sink(pairs->a); // $ clean
    free(a);
    return 0;
}
