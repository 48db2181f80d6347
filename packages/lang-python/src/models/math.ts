import { def, each, pure, since, within } from "./define.ts";

const REAL = `acos acosh asin asinh atan atanh cos cosh degrees erf erfc exp expm1 fabs gamma lgamma log10 log1p log2
  radians sin sinh sqrt tan tanh`;

export const math = within(
  "math",
  pure("float", each(REAL, "x, /")),
  pure("float", `${each("atan2 copysign dist fmod ldexp log pow remainder", "x, y, /")} hypot(*coordinates)`),
  pure("int", `${each("ceil floor trunc factorial isqrt", "x, /")} comb(n, k, /) perm(n, k, /) gcd(*integers)`),
  pure("bool", `${each("isfinite isinf isnan", "x, /")} isclose(a, b, *, rel_tol, abs_tol)`),
  pure("tuple[float]", "frexp(x, /) modf(x, /)"),
  def("fsum(iterable, /) -> float", "@each(iterable) ~> result"),
  def("prod(iterable, /, *, start)", "@each(iterable) ~> result", "start ~> result"),
  since(9, pure("int", "lcm(*integers)"), pure("float", "nextafter(x, y, /, *, steps) ulp(x, /)")),
  since(11, pure("float", "cbrt(x, /) exp2(x, /)")),
  since(12, pure("float", "sumprod(p, q, /)")),
  since(13, pure("float", "fma(x, y, z, /)")),
);
