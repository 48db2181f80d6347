// Each call of a wrapper gives its own object, through several layers.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static void *checked(size_t size) {
    void *block = malloc(size);
    if (!block) abort();
    return block;
}
static void *array_of(size_t count, size_t size) { return checked(count * size); }
#define NEW(type) ((type *)array_of(1, sizeof(type)))

struct box { int value; };
static struct box *new_box(void) { return NEW(struct box); }

int main(void) {
    struct box *a = new_box(), *b = new_box();
    a->value = source();
    b->value = 0;
    sink(a->value); // $ flow
    sink(b->value); // $ clean
    int *sized = array_of(source(), sizeof(int));
    sized[0] = 1;
    sink(sized[0]); // $ clean
    return 0;
}
