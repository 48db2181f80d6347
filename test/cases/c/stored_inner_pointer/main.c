// A write through a stored pointer into a block is seen in the block.
#include <stdio.h>
#include <stdlib.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

struct image { int **rows; int *block; };

static struct image *create(int height) {
    struct image *image = malloc(sizeof *image);
    image->block = calloc(4, sizeof(int));
    image->rows = malloc(height * sizeof(int *));
    for (int y = 0; y < height; y++) image->rows[y] = image->block + y * 2;
    return image;
}

int main(void) {
    struct image *image = create(2);
    image->rows[1][1] = source();
    sink(image->block[3]); // $ flow
    return 0;
}
