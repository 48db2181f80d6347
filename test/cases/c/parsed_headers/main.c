// A buffer of bytes is read as a struct, and a struct is filled from bytes.
#include <stdio.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct header { int kind, size; };

int main(void) {
    _Alignas(int) unsigned char bytes[8] = {0}, blank[8] = {0};
    bytes[4] = source() & 255;
    bytes[5] = source() >> 8;
    sink(((struct header *)bytes)->size); // $ flow
    sink(((struct header *)blank)->size); // $ clean
    struct header header;
    memcpy(&header, bytes, sizeof header);
    sink(header.size); // $ flow
    ((struct header *)blank)->kind = source();
    sink(blank[0] | blank[1] << 8); // $ flow
    return 0;
}
