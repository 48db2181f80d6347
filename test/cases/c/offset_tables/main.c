// A table of offsets says which member to set.
#include <stddef.h>
#include <stdio.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct options { int width, height; };
static const struct { const char *name; size_t offset; } fields[] = {
    {"width", offsetof(struct options, width)},
    {"height", offsetof(struct options, height)},
};

static void set(void *object, int field, int value) { *(int *)((char *)object + fields[field].offset) = value; }

int main(void) {
    struct options a = {0, 0}, b = {0, 0};
    set(&a, 1, source());
    set(&b, 1, 1);
    sink(a.height); // $ flow
    sink(b.height); // $ clean
    return 0;
}
