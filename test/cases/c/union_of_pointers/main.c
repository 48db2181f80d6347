// A tagged value holds its pointer under whichever name it is read by.
#include <stdio.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

struct box { const char *text, *note; };
struct value { int tag; union { void *any; struct box *box; const char *text; } as; };

static void set(struct value *value, void *any) { value->as.any = any; }

int main(void) {
    struct box box = {source(), "safe"};
    struct value a, b, c;
    set(&a, &box);
    sink(a.as.box->text); // $ flow
    sink(a.as.box->note); // $ clean
    b.as.text = "safe";
    sink(b.as.any); // $ clean
    c = a;
    sink(c.as.box->text); // $ flow
    return 0;
}
