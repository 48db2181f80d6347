// A growing buffer is appended to through a struct.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct buffer { char *data; size_t length, room; const char *label; };

static void append(struct buffer *buffer, const char *text) {
    size_t length = strlen(text);
    if (buffer->length + length >= buffer->room) {
        buffer->room = 2 * (buffer->length + length) + 1;
        buffer->data = realloc(buffer->data, buffer->room);
    }
    memcpy(buffer->data + buffer->length, text, length + 1);
    buffer->length += length;
}

int main(void) {
    struct buffer a = {.label = "safe"}, b = {0};
    append(&a, source());
    append(&a, " and enough to make it grow");
    append(&b, "safe");
    sink(a.data); // $ flow
    sink(a.label); // $ clean
    sink(b.data); // $ clean
    return 0;
}
