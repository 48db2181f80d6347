// Lists built by the same functions stay apart.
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

static int sum(const struct node *list) { return list ? list->value + sum(list->next) : 0; }

int main(void) {
    struct node *marked = NULL, *plain = push(push(NULL, 0), 0);
    for (int i = 0; i < 3; i++) marked = push(marked, i ? 0 : source());
    sink(sum(marked)); // $ flow
    sink(sum(plain)); // $ clean
    marked = reverse(marked);
    sink(marked->value); // $ flow
    sink(marked->key); // $ clean
    return 0;
}
