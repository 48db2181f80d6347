// A memset or memcpy whose size is `sizeof` the whole destination replaces it.
#include <stdio.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

int main(void) {
    struct pair pair = {source(), 0}, other = {source(), 0}, blank = {0, 0};
    memset(&pair, 0, sizeof pair);
    sink(pair.a); // $ clean
    memcpy(&other, &blank, sizeof(struct pair));
    sink(other.a); // $ clean
    int items[2] = {0, source()};
    memset(items, 0, sizeof items[0]);
    sink(items[1]); // $ flow
    memset(items, 0, sizeof items);
    sink(items[1]); // $ clean
    return 0;
}
