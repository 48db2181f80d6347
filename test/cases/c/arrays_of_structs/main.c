// Elements and their members stay apart.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct point { int x, y; };

static int sum_x(const struct point *points, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) total += points[i].x;
    return total;
}

static int sum_y(const struct point *points, int count) {
    int total = 0;
    for (const struct point *p = points; p < points + count; p++) total += p->y;
    return total;
}

int main(void) {
    struct point points[3] = {{0, 0}}, copies[2] = {{0, 0}};
    points[1].y = source();
    points[2].y = 0;
    sink(points[1].y); // $ flow
    sink(points[1].x); // $ clean
    sink(points[0].y); // $ clean
    sink(sum_x(points, 3)); // $ clean
    sink(sum_y(points, 3)); // $ flow
    copies[0] = points[1];
    sink(copies[0].y); // $ flow
    sink(copies[1].y); // $ clean
    return 0;
}
