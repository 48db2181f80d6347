// A header included twice makes two functions from the same lines.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#define NAME keep
#define PICK(a, b) a
#include "template.h"
#define NAME drop
#define PICK(a, b) b
#include "template.h"

int main(void) {
    sink(keep_first(source(), 0)); // $ flow
    sink(drop_first(source(), 0)); // $ clean
    sink(drop_first(0, source())); // $ flow
    return 0;
}
