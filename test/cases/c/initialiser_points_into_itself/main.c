// An initialiser may take an address within the variable that it initialises.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct value { int tag, number; };
struct machine { struct value stack[8], *top; };

int main(void) {
    struct machine m = {.top = m.stack};
    m.top->number = source();
    sink(m.stack[0].number); // $ flow, known miss
    return 0;
}
