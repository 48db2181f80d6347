/** Strings and characters, narrow and wide. */
import { assign, computes, derive, fn, rewrite, suffixed } from "./notation.ts";

const REPLACE = rewrite("to", "from");
/** What appends, or may stop short of the end, leaves the rest of the buffer as it was. */
const ADD = "from ~> to[0+]";
const START = "to -> result";
const END = "@inside(to) -> result";

const copying = [
  ...fn("strcpy wcscpy", "to, from", ...REPLACE, START),
  ...fn("stpcpy wcpcpy", "to, from", ...REPLACE, END),
  ...fn("strcat wcscat", "to, from", ADD, START),
  ...fn("strncpy wcsncpy strncat wcsncat __builtin___strcat_chk", "to, from, size", ADD, START),
  ...fn("stpncpy wcpncpy", "to, from, size", ADD, END),
  ...fn("__builtin___strcpy_chk", "to, from, room", ...REPLACE, START),
  ...fn("__builtin___stpcpy_chk", "to, from, room", ...REPLACE, END),
  ...fn("__builtin___strncpy_chk __builtin___strncat_chk", "to, from, size, room", ADD, START),
  ...fn("strxfrm wcsxfrm ?strlcpy ?wcslcpy", "to, from, size -> number", ...REPLACE, "from ~> result"),
  ...fn("?strlcat ?wcslcat", "to, from, size -> number", ADD, ...derive("to, from", "result")),
  ...fn("?strcpy_s ?wcscpy_s", "to, room, from -> number", ...REPLACE),
  ...fn("?strcat_s ?wcscat_s", "to, room, from -> number", ADD),
  ...fn("?strncpy_s ?wcsncpy_s", "to, room, from, size -> number", ...REPLACE),
  ...fn("?strncat_s ?wcsncat_s", "to, room, from, size -> number", ADD),
  ...fn("strdup wcsdup strdupa ?_strdup ?_wcsdup", "text -> memory", "text ~> result[0+]"),
  ...fn("strndup strndupa", "text, size -> memory", "text ~> result[0+]"),
];

const measuring = [
  ...computes("strlen wcslen", "text"),
  ...computes("strnlen wcsnlen wcswidth ?strnlen_s", "text, limit"),
  ...computes("strspn strcspn wcsspn wcscspn", "text, set"),
  ...computes("strcmp strcasecmp strcoll strverscmp wcscmp wcscasecmp wcscoll", "left, right"),
  ...computes("?stricmp ?_stricmp ?_wcsicmp", "left, right"),
  ...computes("strncmp strncasecmp wcsncmp wcsncasecmp ?strnicmp ?_strnicmp", "left, right, size", "left, right"),
  ...computes("fnmatch", "pattern, text, flags", "pattern, text"),
];

const WITHIN = "@inside(text) -> result";

const searching = [
  ...fn("strchr strrchr strchrnul index rindex wcschr wcsrchr wcschrnul", "text, character", WITHIN),
  ...fn("strstr strcasestr strpbrk wcsstr wcspbrk", "text, wanted", WITHIN),
  ...fn("basename dirname", "text", WITHIN),
  ...fn(
    "strtok",
    "text, separators",
    WITHIN,
    '@state("strtok") -> kept',
    "text -> kept#text",
    "@inside(kept#text) -> result if not text",
  ),
  ...fn(
    "strtok_r wcstok ?strtok_s",
    "text, separators, rest",
    "@inside(text) -> rest[0]",
    WITHIN,
    "@inside(rest[0]) -> result if not text",
  ),
  ...fn("strsep", "rest, separators", "rest[0] -> result", "@inside(result) -> rest[0]"),
];

const CLASSES = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";
const CHARACTER_FUNCTIONS = `${CLASSES.replace(/\w+/g, "is$& isw$&")} tolower toupper towlower towupper`;
const CONVERT = [ADD, "from ~> result"];

const characters = [
  ...computes(`${CHARACTER_FUNCTIONS} isascii toascii btowc wctob wcwidth`, "character"),
  ...computes(suffixed(CHARACTER_FUNCTIONS, "_l"), "character, locale", "character"),
  ...computes("mblen", "text, size", "text"),
  ...fn("mbstowcs wcstombs", "to, from, size -> number", ...CONVERT),
  ...fn("mbsrtowcs wcsrtombs", "to, from, size, state -> number", ...CONVERT),
  ...fn("mbtowc", "to, from, size -> number", "from ~> result", ...assign("to", "result")),
  ...fn("mbrtowc", "to, from, size, state -> number", "from ~> result", ...assign("to", "result")),
  ...fn("wctomb", "to, from -> number", ...CONVERT),
  ...fn("wcrtomb", "to, from, state -> number", ...CONVERT),
  ...fn("iconv", "converter, from, left, to, room -> number", "from[0] ~> to[0][0+]"),
  ...fn("strerror strsignal gai_strerror", "code -> memory", "code ~> result[0+]"),
  ...fn("strerror_r", "code, to, size", ...rewrite("to", "code"), START),
  ...fn("gettext", "text", "text -> result"),
  ...fn("dgettext", "domain, text", "text -> result"),
];

export const strings = [...copying, ...measuring, ...searching, ...characters];
