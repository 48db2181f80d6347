// Operators pass on their operands, but not the conditions that choose among them.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

int main(void) {
    int x = source(), y = 0, z;
    sink(x ? 1 : 2); // $ clean
    sink(y ? 1 : x); // $ flow
    sink(x ?: 1); // $ flow
    sink((x, y)); // $ clean
    sink(z = y = x); // $ flow
    y = 0;
    y += x;
    sink(y++); // $ flow
    sink(_Generic(x, int: x, default: 0)); // $ flow
    {
        int x = 0;
        sink(x); // $ clean
    }
    int a = 0, b = 0;
    *(y ? &a : &b) = x;
    sink(a); // $ flow
    int sized[y];
    sized[0] = 1;
    sink(sized[0]); // $ clean
    return 0;
}
