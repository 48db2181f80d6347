// Subtracting a member's offset gives the struct that holds it.
#include <stddef.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct link { struct link *next; };
struct job { int id; struct link link; int payload; };

int main(void) {
    struct job job = {1, {NULL}, source()};
    struct link *link = &job.link;
    sink(((struct job *)((char *)link - offsetof(struct job, link)))->payload); // $ flow
    return 0;
}
