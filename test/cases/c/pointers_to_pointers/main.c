// Writes through two levels change the pointer or its target.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static void swap(int **a, int **b) { int *held = *a; *a = *b; *b = held; }

int main(void) {
    int x = 0, y = 0, z = 0;
    int *p = &x, *q = &z, **pp = &p, ***ppp = &pp;
    **pp = source();
    sink(x); // $ flow
    sink(y); // $ clean
    *pp = &y;
    sink(*p); // $ clean
    **ppp = &x;
    sink(***ppp); // $ flow
    swap(&p, &q);
    sink(*q); // $ flow
    sink(z); // $ clean
    return 0;
}
