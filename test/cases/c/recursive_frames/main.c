// Each level of a recursion has its own locals.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int descend(int depth, int *above, int value) {
    int own = value;
    if (depth > 0) descend(depth - 1, &own, 0);
    else *above |= 0;
    return own;
}

static void bubble(int depth, int *out) {
    int own = 0;
    if (depth == 0) own = source();
    else bubble(depth - 1, &own);
    *out = own;
}

int main(void) {
    int top = 0, result = 0;
    sink(descend(2, &top, source())); // $ flow
    bubble(3, &result);
    sink(result); // $ flow
    sink(descend(0, &top, 1)); // $ clean
    return 0;
}
