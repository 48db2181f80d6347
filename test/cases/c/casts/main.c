// Values and pointers survive casts, also to integers and back.
#include <stdint.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

int main(void) {
    sink((int)(double)(long)source()); // $ flow
    void *packed = (void *)(intptr_t)source();
    sink((int)(intptr_t)packed); // $ flow
    struct pair pair = {0, source()};
    uintptr_t address = (uintptr_t)&pair;
    sink(((struct pair *)address)->b); // $ flow
    void *any = &pair;
    sink(((struct pair *)any)->a); // $ clean
    sink((int)sizeof(source())); // $ clean
    int value = source();
    sink(*(unsigned *)&value); // $ flow
    return 0;
}
