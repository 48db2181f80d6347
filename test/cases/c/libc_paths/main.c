// A file's content derives from its path.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

static void create(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

int main(void) {
    create("MARK", "MARK");
    create("safe", "safe");
    char a[8] = "", b[8] = "", c[8];
    read(open(source(), O_RDONLY), a, 4);
    sink(a); // $ flow
    read(open("safe", O_RDONLY), b, 4);
    sink(b); // $ clean
    sink(fgets(c, sizeof c, fopen(source(), "r"))); // $ flow
    return 0;
}
