// What is written to a stream comes back from that stream only.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct record { int id; char name[8]; };

int main(void) {
    FILE *marked = tmpfile(), *plain = tmpfile();
    char safe[] = "safe\n", a[16], b[16], *line = NULL;
    size_t size = 0;
    fprintf(marked, "%s\n", source());
    fputs(safe, marked);
    fputs(safe, plain);
    sink(safe); // $ clean
    rewind(marked);
    rewind(plain);
    sink(fgets(a, sizeof a, marked)); // $ flow
    sink(fgets(b, strlen(source()), plain)); // $ clean
    rewind(marked);
    getline(&line, &size, marked);
    sink(line); // $ flow
    struct record out = {1, ""}, in;
    strcpy(out.name, source());
    FILE *binary = tmpfile();
    fwrite(&out, sizeof out, 1, binary);
    rewind(binary);
    fread(&in, sizeof in, 1, binary);
    sink(in.name); // $ flow
    return 0;
}
