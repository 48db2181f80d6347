// A member written through a cast of a byte buffer is seen in its bytes.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct header { int kind, size; };

int main(void) {
    _Alignas(int) unsigned char bytes[8] = {0};
    ((struct header *)bytes)->kind = source();
    sink(bytes[0] | bytes[1] << 8); // $ flow
    return 0;
}
