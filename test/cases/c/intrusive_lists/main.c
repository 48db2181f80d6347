// Owners are found from the links of a circular list.
#include <stddef.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct link { struct link *previous, *next; };
struct job { int id; struct link link; int payload; };

static void add(struct link *head, struct link *link) {
    link->next = head;
    link->previous = head->previous;
    head->previous->next = link;
    head->previous = link;
}

int main(void) {
    struct link head = {&head, &head};
    struct job job = {.id = 1};
    add(&head, &job.link);
    job.payload = source();
    for (struct link *at = head.next; at != &head; at = at->next) {
        struct job *owner = (void *)((char *)at - offsetof(struct job, link));
        sink(owner->payload); // $ flow, known miss
        sink(owner->id); // $ clean
    }
    return 0;
}
