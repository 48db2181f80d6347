// A stream over a buffer reads and writes that buffer.
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    char text[16], word[16], plain[16], *grown;
    size_t size;
    strcpy(text, source());
    fscanf(fmemopen(text, sizeof text, "r"), "%s", word);
    sink(word); // $ flow
    fscanf(fmemopen("safe", 4, "r"), "%s", plain);
    sink(plain); // $ clean
    FILE *out = open_memstream(&grown, &size);
    fputs(source(), out);
    fclose(out);
    sink(grown); // $ flow
    return 0;
}
