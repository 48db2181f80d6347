int first(int a, int b) { return a; }

int second(int a, int b) { return b; }

int checked(int a, int b) { return b; }
