// The owner of an embedded link is found by subtracting its offset.
#include <stddef.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

#define container_of(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

struct link { struct link *next; };
struct job { int id; struct link link; int payload; };

static int payload_of(struct link *link) { return container_of(link, struct job, link)->payload; }
static int id_of(struct link *link) { return container_of(link, struct job, link)->id; }

int main(void) {
    struct job marked = {1, {NULL}, source()}, plain = {2, {&marked.link}, 0};
    sink(payload_of(&marked.link)); // $ flow
    sink(id_of(&marked.link)); // $ clean
    sink(payload_of(&plain.link)); // $ clean
    sink(payload_of(plain.link.next)); // $ flow
    container_of(&plain.link, struct job, link)->id = source();
    sink(plain.id); // $ flow
    return 0;
}
