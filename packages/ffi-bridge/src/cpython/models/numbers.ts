/** Numbers, and the slices and dates that are made of them. The operators are in ../operators.ts. */
import { api, assign, measures } from "./notation.ts";

/** A number has no parts. Were its parts to count, a value that may also be a tuple would leak its elements. */
const converted = (place: string, ...specials: string[]): string[] => [
  `object#itself ~> ${place}`,
  ...specials.map((name) => `@convert(object, "__${name}__", ${place})`),
];

const integers = [
  ...api(
    `PyLong_From{Double,String,UnicodeObject,NativeBytes,UnsignedNativeBytes,Pid} _PyLong_FromByteArray`,
    "value -> int",
    "value ~> result",
  ),
  ...api(
    `PyLong_As{Long,LongLong,UnsignedLong,UnsignedLongLong,UnsignedLongMask,UnsignedLongLongMask,Ssize_t,Size_t,Int,Double,Pid}
    PyLong_AS_LONG _PyLong_{AsInt,NumBits,Sign} PyLong_Is{Positive,Negative,Zero} PyUnstable_Long_{IsCompact,CompactValue}
    PyNumber_{AsSsize_t,Index} _PyNumber_Index`,
    "object -> int",
    ...converted("result", "index"),
  ),
  ...api("PyNumber_Long", "object -> int", "object ~> result", '@convert(object, "__int__", result)'),
  ...api(
    "PyLong_As{Long,LongLong}AndOverflow",
    "object, overflow -> int",
    ...converted("result", "index"),
    ...assign("overflow", "object#itself", "~>"),
  ),
  ...api(
    `PyLong_As{Int,UInt}{32,64} PyLong_GetSign _PyLong_{UnsignedShort,UnsignedInt,UnsignedLong,UnsignedLongLong,Size_t}_Converter`,
    "object, out -> int",
    "value: int",
    ...converted("value", "index"),
    ...assign("out", "value"),
  ),
  // These leave the variable alone when they are given `None`.
  ...api(
    "_PyEval_SliceIndex{,NotNone} _Py_convert_optional_to_ssize_t",
    "object, out -> int",
    "value: int",
    ...converted("value", "index"),
    "value -> out[0]",
  ),
  ...api("PyLong_AsNativeBytes _PyLong_AsByteArray", "object, buffer -> int", "object#itself ~> buffer[0+]"),
  ...api("PyLong_{From,As}VoidPtr", "pointer", "pointer -> result"),
  ...api("PyBool_FromLong", "value -> bool", "value ~> result"),
  ...api("PyOS_strto{l,ul}", "text -> int", "text ~> result"),
];

const floats = [
  ...api(
    "PyFloat_From{Double,String} {,_}PyFloat_Unpack{2,4,8} PyOS_string_to_double",
    "value -> float",
    "value ~> result",
  ),
  ...api("PyFloat_{AsDouble,AS_DOUBLE}", "object -> float", ...converted("result", "float", "index")),
  ...api("PyNumber_Float", "object -> float", "object ~> result", '@convert(object, "__float__", result)'),
  ...api("{,_}PyFloat_Pack{2,4,8}", "value, buffer -> int", "value ~> buffer[0+]"),
  ...api("PyOS_double_to_string", "value -> str", "value ~> result"),
  ...measures("Py_IS_{FINITE,NAN,INFINITY}"),
  ...api("PyComplex_FromDoubles", "real, imag -> complex", "real ~> result", "imag ~> result"),
  ...api("PyComplex_FromCComplex", "value -> complex", "value ~> result"),
  ...api("PyComplex_{RealAsDouble,ImagAsDouble,AsCComplex}", "object -> float", ...converted("result", "complex")),
];

const arithmetic = [
  ...api("PyNumber_Absolute", "object", "object#itself ~> result", '@dunder(object, "__abs__") -> result'),
  ...api(
    "PyNumber_Divmod",
    "left, right",
    "pair: tuple",
    "left#itself ~> part",
    "right#itself ~> part",
    "part -> pair[0]",
    "part -> pair[1]",
    "pair -> result",
    '@dunder(left, "__divmod__", right) -> result',
  ),
  ...api("PyNumber_ToBase", "object, base -> str", ...converted("result", "index"), "base ~> result"),
];

const BOUNDS = ["start", "stop", "step"];
const unpacked = BOUNDS.flatMap((bound) => assign(bound, `slice.${bound}`, "~>"));
/** A bound that is negative or too large is made from the length. */
const clipped = ["length ~> start[0]", "length ~> stop[0]"];

const slices = [
  ...api("PySlice_New", "start, stop, step -> slice", ...BOUNDS.map((bound) => `${bound} -> result.${bound}`)),
  ...api("PySlice_Unpack", "slice, start, stop, step -> int", ...unpacked),
  ...api(
    "PySlice_GetIndices{,Ex}",
    "slice, length, start, stop, step, count -> int",
    ...unpacked,
    ...clipped,
    ...assign("count", "slice", "~>"),
    "length ~> count[0]",
  ),
  ...api(
    "PySlice_AdjustIndices",
    "length, start, stop, step -> int",
    ...clipped,
    ...["length", "start[0]", "stop[0]", "step"].map((input) => `${input} ~> result`),
  ),
];

const dates = [
  ...api(
    "PyDate_From{Date,Timestamp} PyDateTime_From{DateAndTime,DateAndTimeAndFold,Timestamp} PyTime_FromTime{,AndFold} PyDelta_FromDSU",
    "*parts",
    "parts[*] ~> result",
  ),
  ...api(
    `PyDateTime_GET_{YEAR,MONTH,DAY} PyDateTime_{DATE,TIME}_GET_{HOUR,MINUTE,SECOND,MICROSECOND,FOLD,TZINFO}
    PyDateTime_DELTA_GET_{DAYS,SECONDS,MICROSECONDS}`,
    "object",
    "object ~> result",
  ),
];

export const numbers = [...integers, ...floats, ...arithmetic, ...slices, ...dates];
