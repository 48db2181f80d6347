struct settings { int width, height; } settings = {1, 2};
int table[2], late;
extern int (*hook)(int);

int width(void) { return settings.width; }
int height(void) { return settings.height; }
int entry(void) { return table[1]; }
int call_hook(int value) { return hook(value); }
int read_late(void) { return late; }
