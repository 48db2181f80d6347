// A pair of back pointers leads back, but a struct's own member of the same name does not.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct stream { struct state *state; int available; };
struct state { struct stream *stream; int level; };
struct file { int level; struct stream stream; };

static void start(struct stream *stream) {
    struct state *state = calloc(1, sizeof *state);
    stream->state = state;
    state->stream = stream;
}

static void fill(struct state *state) {
    sink(state->stream->available); // $ flow
}

static void use(struct file *file) {
    struct stream *stream = &file->stream;
    stream->state->level = source();
    sink(file->level); // $ clean
    file->level = 0;
    sink(stream->state->level); // $ flow
    stream->available = source();
    fill(stream->state);
}

int main(void) {
    struct file file = {0};
    start(&file.stream);
    use(&file);
    return 0;
}
