// Rows and columns with constant indexes stay apart.
#include <stdio.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\n", value); }

static int corner(int rows[][3]) { return rows[1][2]; }
static int origin(int (*rows)[3]) { return (*rows)[0]; }

int main(void) {
    int grid[2][3] = {{0}};
    grid[1][2] = source();
    sink(grid[1][2]); // $ flow
    sink(grid[0][2]); // $ clean
    sink(grid[1][1]); // $ clean
    sink(corner(grid)); // $ flow
    sink(origin(grid)); // $ clean
    int *row = grid[1];
    sink(row[2]); // $ flow
    int total = 0;
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 3; x++) total += grid[y][x];
    sink(total); // $ flow
    return 0;
}
