// A compound literal is an object of its own.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

static int first(struct pair pair) { return pair.a; }
static int second(const struct pair *pair) { return pair->b; }
static struct pair make(int a) { return (struct pair){.a = a}; }

int main(void) {
    sink(first((struct pair){source(), 0})); // $ flow
    sink(first((struct pair){0, source()})); // $ clean
    sink(second(&(struct pair){.b = source()})); // $ flow
    sink(((int[]){0, source()})[1]); // $ flow
    sink(((int[]){0, source()})[0]); // $ clean
    struct pair pair = make(source());
    sink(pair.a); // $ flow
    sink(make(source()).b); // $ clean
    pair = (struct pair){pair.b, pair.a};
    sink(pair.a); // $ clean
    sink(pair.b); // $ flow
    int *cell = &(int){source()};
    sink(*cell); // $ flow
    return 0;
}
