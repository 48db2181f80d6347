// What is set after a setjmp is seen when it returns again.
#include <setjmp.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static jmp_buf landing;
static void fail(void) { longjmp(landing, 1); }

int main(void) {
    volatile int held = 0;
    if (setjmp(landing)) {
        sink(held); // $ flow
        return 0;
    }
    held = source();
    fail();
    return 0;
}
