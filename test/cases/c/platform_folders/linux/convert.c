int convert(int value) { return value; }
