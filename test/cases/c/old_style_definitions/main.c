// K&R definitions declare their parameters in any order, or not at all.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

static int second(a, b) int b; int a; { return b; }
static implicit(value) { return value; }

static void
store(pair, value)
    register struct pair *pair;
    int value;
{
    pair->b = value;
}

int main(void) {
    sink(second(0, source())); // $ flow
    sink(second(source(), 0)); // $ clean
    sink(implicit(source())); // $ flow
    struct pair pair = {0, 0};
    store(&pair, source());
    sink(pair.b); // $ flow
    sink(pair.a); // $ clean
    return 0;
}
