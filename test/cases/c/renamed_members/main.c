// A cast between structs that are laid out alike matches members by position.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct text { int kind, size; };
struct renamed { int tag, bytes; };

int main(void) {
    struct text text = {0, source()};
    sink(((struct renamed *)&text)->bytes); // $ flow, known miss
    return 0;
}
