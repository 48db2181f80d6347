// Memory comes from an allocator that is called through a pointer.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct hooks { void *(*allocate)(size_t); };
static struct hooks hooks = {malloc};

static void *allocate(size_t size) { return hooks.allocate(size); }

int main(void) {
    int *a = allocate(sizeof *a), *b = allocate(sizeof *b);
    *a = source();
    *b = 0;
    sink(*a); // $ flow
    sink(*b); // $ clean
    return 0;
}
