/** NumPy. A pointer to an array's data is the array itself. Pointers to one element are in ../numpy.ts. */
import { api, inert, measures } from "./notation.ts";

const ARRAY = "numpy.ndarray";

const access = [
  ...api("PyArray_{DATA,BYTES,Return,GETCONTIGUOUS}", "array", "array -> result"),
  ...measures(
    `PyArray_{NDIM,DIM,STRIDE,SIZE,Size,NBYTES,ITEMSIZE,TYPE,FLAGS,CHKFLAGS,SAMESHAPE,IsScalar,IsAnyScalar,IsZeroDim}
    PyArray_IS{CONTIGUOUS,_C_CONTIGUOUS,_F_CONTIGUOUS,FORTRAN,WRITEABLE,ALIGNED,BEHAVED,CARRAY,CARRAY_RO,FARRAY,NOTSWAPPED,BYTESWAPPED}
    PyArray_IS{BOOL,INTEGER,SIGNED,UNSIGNED,FLOAT,COMPLEX,NUMBER,STRING,OBJECT}`,
  ),
  ...api("PyArray_{DIMS,SHAPE,STRIDES,DESCR,DTYPE}", "array -> object", "array#itself ~> result"),
  ...api("PyArray_GETITEM", "array, pointer", "pointer[0] ~> result"),
  ...api("PyArray_SETITEM", "array, pointer, value -> int", "value ~> pointer[0]"),
  ...api(
    "PyArray_{CopyInto,CopyAnyInto,MoveInto,CopyObject,FillWithScalar,FILLWBYTE}",
    "array, value -> int",
    "value ~> array[*]",
  ),
  ...api("PyArray_ToList", "array -> list", "array[*] ~> result[*]"),
  ...api("PyArray_IterNew", "array -> object", "array -> result#array"),
  ...api("PyArray_ITER_DATA", "iterator", "iterator#array -> result"),
  ...inert(
    `PyArray_{ENABLEFLAGS,CLEARFLAGS,UpdateFlags,SetBaseObject,ResolveWritebackIfCopy,DiscardWritebackIfCopy,XDECREF,ImportNumPyAPI}
    PyArray_ITER_{NEXT,RESET,NOTDONE} import_array import_array1 import_umath _import_array`,
  ),
];

const making = [
  ...api("PyArray_{SimpleNew,SimpleNewFromDescr,ZEROS,Zeros,EMPTY,Empty,NewLikeArray}", `-> ${ARRAY}`),
  ...api("PyArray_Descr{FromType,NewFromType}", "-> object"),
  ...api("PyArray_{Copy,NewCopy,Cast,CastToType,Flatten}", `array -> ${ARRAY}`, "array[*] ~> result[*]"),
  // A view shares its data, at other positions.
  ...api(
    "PyArray_{Ravel,Reshape,Newshape,Transpose,Squeeze,SwapAxes,View}",
    "array",
    "array -> result",
    "array[*] ~> result[*]",
  ),
  ...api("PyArray_SimpleNewFromData", `rank, shape, type, data -> ${ARRAY}`, "data ~> result[*]"),
  ...api("PyArray_New{,FromDescr}", `class, first, second, third, strides, data -> ${ARRAY}`, "data ~> result[*]"),
];

export const arrays = [...access, ...making];
