// The owner of a link in a ring is found when its address is cast to void *, and from there to the struct.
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
    struct job *owner = (void *)((char *)head.next - offsetof(struct job, link));
    sink(owner->payload); // $ flow, known miss
    return 0;
}
