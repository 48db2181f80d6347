// An object can be read and written as bytes.
#include <stddef.h>
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct pair { int a, b; };

static void copy(void *to, const void *from, size_t size) {
    unsigned char *out = to;
    const unsigned char *in = from;
    while (size--) *out++ = *in++;
}

int main(void) {
    int value = source(), copied = 0, plain = 1, other = 0;
    copy(&copied, &value, sizeof value);
    copy(&other, &plain, sizeof plain);
    sink(copied); // $ flow
    sink(other); // $ clean
    unsigned char *bytes = (unsigned char *)&value;
    sink(bytes[0] | bytes[1] << 8); // $ flow
    struct pair from = {0, source()}, to = {0, 0};
    copy(&to, &from, sizeof to);
    sink(to.b); // $ flow
    sink(*(int *)((char *)&from + offsetof(struct pair, b))); // $ flow
    return 0;
}
