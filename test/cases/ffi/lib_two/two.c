int pick(int a, int b) { return b; }
