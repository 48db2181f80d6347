// What is written to a descriptor comes back from that descriptor only.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    int marked = open("a", O_RDWR | O_CREAT, 0600), plain = open("b", O_RDWR | O_CREAT, 0600);
    char a[8], b[8];
    write(marked, source(), 5);
    write(plain, "safe", 5);
    pread(marked, a, 5, 0);
    pread(plain, b, 5, 0);
    sink(a); // $ flow, known miss
    sink(b); // $ clean
    return 0;
}
