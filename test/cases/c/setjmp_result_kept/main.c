// The result of setjmp is kept in a variable, or switched on, before it is tested.
#include <setjmp.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static jmp_buf landing;
static void fail(void) { longjmp(landing, 1); }

int main(void) {
    volatile int held = 0;
    int code = setjmp(landing);
    if (code) {
        sink(held); // $ flow, known miss
        return 0;
    }
    held = source();
    fail();
    return 0;
}
