#include <stdlib.h>
#include "stack.h"

struct stack { int size; int items[]; };

stack *stack_new(void) { return calloc(1, sizeof(stack) + 8 * sizeof(int)); }
void stack_push(stack *s, int item) { s->items[s->size++] = item; }
int stack_pop(stack *s) { return s->items[--s->size]; }
int stack_size(const stack *s) { return s->size; }
