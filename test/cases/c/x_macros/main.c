// One list makes the members, their setters, an enumeration and a table.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#define FIELDS(X) X(width) X(height) X(depth)

#define MEMBER(name) int name;
struct size { FIELDS(MEMBER) };
#define SETTER(name) static void set_##name(struct size *size, int value) { size->name = value; }
FIELDS(SETTER)
#define CONSTANT(name) FIELD_##name,
enum { FIELDS(CONSTANT) };
#define ENTRY(name) [FIELD_##name] = set_##name,
static void (*const setters[])(struct size *, int) = {FIELDS(ENTRY)};

int main(void) {
    struct size size = {0};
    set_height(&size, source());
    sink(size.height); // $ flow
    sink(size.width); // $ clean
    setters[FIELD_depth](&size, source());
    sink(size.depth); // $ flow
    sink(size.width); // $ clean
    return 0;
}
