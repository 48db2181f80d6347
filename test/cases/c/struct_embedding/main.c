// A struct that starts with another is cast up to it and back down.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct base { int id, count; };
struct derived { struct base base; int extra, spare; };

static void set_id(struct base *base, int id) { base->id = id; }
static int extra_of(struct base *base) { return ((struct derived *)base)->extra; }
static int spare_of(struct base *base) { return ((struct derived *)base)->spare; }

int main(void) {
    struct derived d = {{0, 0}, source(), 0};
    set_id((struct base *)&d, source());
    sink(d.base.id); // $ flow
    sink(d.base.count); // $ clean
    sink(extra_of(&d.base)); // $ flow
    sink(spare_of(&d.base)); // $ clean
    d.base = (struct base){0, 0};
    sink(d.extra); // $ flow
    return 0;
}
