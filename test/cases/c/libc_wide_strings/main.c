// Text survives conversion to wide characters and back.
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static const char *source(void) { return "MARK"; }
static void sink(const char *value) { puts(value); }

int main(void) {
    wchar_t wide[16], copy[16], plain[16];
    char out[16], other[16];
    mbstowcs(wide, source(), 16);
    wcscpy(plain, L"safe");
    swprintf(copy, 16, L"%ls%ls", plain, wcsdup(wide));
    wcstombs(out, wcschr(copy, L'M'), sizeof out);
    sink(out); // $ flow
    wcstombs(other, plain, wcslen(wide) + 1);
    sink(other); // $ clean
    return 0;
}
