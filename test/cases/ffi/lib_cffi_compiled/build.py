from cffi import FFI

SOURCE = """
    int second(int, int);
    static int answer(int, int);

    static int first(int a, int b) { return a; }

    static int ask(int a, int b) { return answer(b, a); }
"""

builder = FFI()
builder.cdef("""
    int first(int, int);
    int second(int, int);
    int ask(int, int);
    int apply(int (*)(int), int);
    extern "Python" int answer(int, int);
    extern "Python" int echo(int);
""")
builder.set_source("_plain", SOURCE + "int apply(int (*)(int), int);", sources=["plain.c"])
builder.compile()
