// A struct that only one file can see into is passed around by the others.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#include "stack.h"

int main(void) {
    stack *a = stack_new(), *b = stack_new();
    stack_push(a, source());
    stack_push(b, 1);
    sink(stack_size(a)); // $ clean
    sink(stack_pop(a)); // $ flow
    sink(stack_pop(b)); // $ clean
    return 0;
}
