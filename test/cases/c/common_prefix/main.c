// Structs that begin with the same members are used through one another.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#define HEADER int kind; int size
struct object { HEADER; };
struct text { HEADER; int length; };
struct renamed { int tag; int bytes; };

int main(void) {
    struct text text = {0, source(), 0};
    struct object *object = (struct object *)&text;
    sink(object->size); // $ flow
    sink(object->kind); // $ clean
    sink(((struct renamed *)object)->bytes); // $ flow, known miss
    struct object first = {source(), 0};
    sink(*(int *)&first); // $ flow
    return 0;
}
