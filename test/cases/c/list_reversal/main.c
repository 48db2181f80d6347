// Relinking the nodes of a list does not mix their members.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct node { int key, value; struct node *next; };

static struct node *push(struct node *next, int value) {
    struct node *node = malloc(sizeof *node);
    node->key = 0;
    node->value = value;
    node->next = next;
    return node;
}

static struct node *reverse(struct node *list) {
    struct node *done = NULL;
    while (list) {
        struct node *next = list->next;
        list->next = done;
        done = list;
        list = next;
    }
    return done;
}

int main(void) {
    struct node *list = NULL;
    for (int i = 0; i < 2; i++) list = push(list, source());
    sink(reverse(list)->key); // $ clean
    return 0;
}
