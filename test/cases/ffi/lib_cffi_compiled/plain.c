int second(int a, int b) { return b; }

int apply(int (*callback)(int), int value) { return callback(value); }
