#include <stdlib.h>
#include <stdio.h>

static void sink(int value) { printf("%d\n", value); }

typedef struct { int x, y; } point;
typedef struct { point start, end; } line;

void show(const point *p) {
    sink(p->x); // $ clean
    sink(p->y); // $ flow
}

int x_of(point p) { return p.x; }

void fill(point *p, int x, int y) { p->x = x; p->y = y; }

int start_y(const line *l) { return l->start.y; }

int end_y(const line *l) { return l->end.y; }

point *make(int x, int y) {
    point *p = malloc(sizeof *p);
    fill(p, x, y);
    return p;
}

int second_x(const point *all) { return all[1].x; }

int second_y(const point *all) { return all[1].y; }
