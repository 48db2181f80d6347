// A write to one element of an allocated array leaves the others as they were.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct item { int key, value; };

int main(void) {
    struct item *items = calloc(4, sizeof *items);
    items[1].value = source();
    items[2].value = 0;
    items->value = 0;
    sink(items[1].value); // $ flow
    sink((items + 1)->value); // $ flow
    sink(items[1].key); // $ clean
    struct item blank = {0, 0};
    items[3] = blank;
    sink(items[1].value); // $ flow
    return 0;
}
