// An interpreter keeps tagged values on a stack that a pointer moves over.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct value { int tag; union { long number; void *pointer; } as; };
struct machine { struct value stack[8], *top; int steps; };

static void push(struct machine *m, long number) { m->top->tag = 1; m->top->as.number = number; m->top++; }
static void duplicate(struct machine *m) { *m->top = m->top[-1]; m->top++; }
static long pop(struct machine *m) { m->steps++; return (--m->top)->as.number; }

int main(void) {
    struct machine m = {.top = m.stack};
    push(&m, source());
    duplicate(&m);
    push(&m, 0);
    pop(&m);
    sink(pop(&m)); // $ flow, known miss
    sink(m.stack[0].as.number); // $ flow, known miss
    sink(m.stack[0].tag); // $ clean
    sink(m.steps); // $ clean
    return 0;
}
