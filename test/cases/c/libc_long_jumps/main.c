// What is set before a long jump is seen where it lands.
#include <setjmp.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static jmp_buf landing;
static int error;

static void fail(int code) {
    error = code;
    longjmp(landing, code);
}

int main(void) {
    volatile int plain = 0;
    int code = setjmp(landing);
    if (code) {
        sink(error); // $ flow
        sink(code); // $ flow
        sink(plain); // $ clean
        return 0;
    }
    fail(source());
    return 0;
}
