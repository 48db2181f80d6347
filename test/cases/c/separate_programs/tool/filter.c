int filter(int value) { return value; }
