// An image kept as pointers to rows of one block.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct image { int width, height; int **rows; int *block; };

static struct image *create(int width, int height) {
    struct image *image = malloc(sizeof *image);
    image->width = width;
    image->height = height;
    image->block = calloc(width * height, sizeof(int));
    image->rows = malloc(height * sizeof(int *));
    for (int y = 0; y < height; y++) image->rows[y] = image->block + y * width;
    return image;
}

static void copy(struct image *out, const struct image *in) {
    for (int y = 0; y < in->height; y++)
        for (int x = 0; x < in->width; x++) out->rows[y][x] = in->rows[y][x];
}

int main(void) {
    struct image *in = create(2, 2), *out = create(2, 2), *other = create(2, 2);
    in->rows[1][1] = source();
    copy(out, in);
    sink(in->block[3]); // $ flow
    sink(out->rows[1][1]); // $ flow
    sink(out->width); // $ clean
    sink(other->rows[1][1]); // $ clean
    return 0;
}
