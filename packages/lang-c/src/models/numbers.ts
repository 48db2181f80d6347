/** Numbers from text, mathematics, bits and byte order. */
import { assign, computes, derive, fn, inert, rewrite, suffixed } from "./notation.ts";

const PARSE = ["text ~> result", ...assign("end", "@inside(text)")];

const conversion = [
  ...computes("atoi atol atoll atof ?_atoi64 ?_wtoi", "text"),
  ...fn("strtod strtof strtold wcstod wcstof wcstold", "text, end -> number", ...PARSE),
  ...fn("strtod_l strtof_l", "text, end, locale -> number", ...PARSE),
  ...fn(
    `${suffixed("strto wcsto", "l", "ll", "ul", "ull", "imax", "umax")} ?_strtoi64 ?_strtoui64`,
    "text, end, base -> number",
    ...PARSE,
    "base ~> result",
  ),
  ...fn("gcvt", "value, digits, to", ...rewrite("to", "value"), "to -> result"),
  ...fn("?itoa ?_itoa ?_ltoa ?_ultoa", "value, to, base", ...rewrite("to", "value"), "to -> result"),
];

/** For `double`, `float` and `long double`. */
const everyWidth = (names: string): string => suffixed(names, "", "f", "l");

const UNARY = `acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs floor ilogb lgamma
  llrint llround log log10 log1p log2 logb lrint lround nan nearbyint rint round sin sinh sqrt tan tanh tgamma trunc
  cabs carg cimag conj creal cexp clog csqrt`;
const BINARY = "atan2 copysign fdim fmax fmin fmod hypot ldexp nextafter nexttoward pow remainder scalbln scalbn cpow";

const mathematics = [
  ...computes(everyWidth(UNARY), "x"),
  ...computes(everyWidth(BINARY), "x, y"),
  ...computes(everyWidth("fma"), "x, y, z"),
  ...computes("abs labs llabs imaxabs isnan isinf isfinite isnormal finite signbit fpclassify ?_isnan ?_finite", "x"),
  ...computes("isgreater isgreaterequal isless islessequal islessgreater isunordered", "x, y"),
  ...fn(everyWidth("frexp modf"), "x, part -> number", "x ~> result", ...assign("part", "result")),
  ...fn(everyWidth("remquo"), "x, y, part -> number", ...derive("x, y", "result"), ...assign("part", "result")),
  ...fn(everyWidth("sincos"), "x, sine, cosine", "x ~> sine[0]", "x ~> cosine[0]"),
  ...fn("div ldiv lldiv imaxdiv", "x, y -> memory", ...derive("x, y", "result")),
  ...fn(
    suffixed("__builtin_add __builtin_sub __builtin_mul", "_overflow"),
    "x, y, out -> number",
    ...derive("x, y", "result"),
    ...assign("out", "result"),
  ),
  ...fn("?ckd_add ?ckd_sub ?ckd_mul", "out, x, y -> number", ...derive("x, y", "result"), ...assign("out", "result")),
  ...inert("rand random drand48 lrand48", ""),
  ...inert("srand srandom srand48", "seed"),
  ...computes("rand_r", "seed"),
];

const bits = [
  ...computes(suffixed("__builtin_clz __builtin_ctz __builtin_popcount __builtin_parity ffs", "", "l", "ll"), "x"),
  ...computes("htons htonl ntohs ntohl ?_byteswap_ushort ?_byteswap_ulong ?_byteswap_uint64", "x"),
  ...computes(suffixed("__builtin_bswap bswap_ htobe htole", "16", "32", "64"), "x"),
  ...computes(suffixed("be le", "16toh", "32toh", "64toh"), "x"),
  ...computes("inet_addr", "text"),
  ...fn("inet_ntoa", "address -> memory", "address ~> result[0+]"),
  ...fn("inet_pton", "family, text, address -> number", "text ~> address"),
  ...fn("inet_ntop", "family, address, to, size", ...rewrite("to", "address"), "to -> result"),
];

export const numbers = [...conversion, ...mathematics, ...bits];
