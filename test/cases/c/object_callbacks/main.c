// Each object calls the functions that it was given.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct codec;
struct operations { int (*run)(struct codec *, int); };
struct codec { const struct operations *operations; int state; };

static int remember(struct codec *codec, int value) { return codec->state = value; }
static int ignore(struct codec *codec, int value) { (void)value; return codec->state; }
static const struct operations remembering = {remember}, ignoring = {.run = ignore};

static struct codec *create(const struct operations *operations) {
    struct codec *codec = calloc(1, sizeof *codec);
    codec->operations = operations;
    return codec;
}

static int run(struct codec *codec, int value) { return codec->operations->run(codec, value); }

int main(void) {
    struct codec *a = create(&remembering), *b = create(&ignoring);
    sink(a->operations->run(a, source())); // $ flow
    sink(b->operations->run(b, source())); // $ clean
    sink(run(b, source())); // $ clean
    sink(a->state); // $ flow
    sink(b->state); // $ clean
    return 0;
}
