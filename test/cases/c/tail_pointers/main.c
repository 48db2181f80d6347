// A tree and a list are extended through a pointer to a link.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct node { int key, value; struct node *child[2], *next; };

static void insert(struct node **link, int key, int value) {
    while (*link) link = &(*link)->child[key > (*link)->key];
    *link = calloc(1, sizeof **link);
    (*link)->key = key;
    (*link)->value = value;
}

int main(void) {
    struct node *root = NULL, *head = NULL, **tail = &head;
    insert(&root, 1, 0);
    insert(&root, 2, source());
    sink(root->child[1]->value); // $ flow
    sink(root->child[1]->key); // $ clean
    for (int i = 0; i < 2; i++) {
        *tail = calloc(1, sizeof **tail);
        (*tail)->value = i ? source() : 0;
        tail = &(*tail)->next;
    }
    sink(head->next->value); // $ flow
    sink(head->next->key); // $ clean
    return 0;
}
