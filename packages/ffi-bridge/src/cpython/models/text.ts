/** Text and bytes. A pointer to their contents is the object itself, so what C writes through it shows in Python. */
import type { TypeModel } from "@dtg/core/kit";
import { api, assign, inert, measures } from "./notation.ts";

/** C may fill a string that it has just made, which the scalar types would not let it. */
export const unfinishedTypes: readonly TypeModel[] = [
  { name: "cpython.str", bases: ["builtins.str"], shape: "object" },
  { name: "cpython.bytes", bases: ["builtins.bytes"], shape: "object" },
];

/** The first few values are kept apart, since one with a `__repr__` of its own shows only what that gives. */
const LEADING = ["first", "second", "third", "fourth"];
export const FORMAT = `format, ${LEADING.join(", ")}, *more`;

/** A format may ask for the `str` or `repr` of an object. The forms that end in `V` have one value, the `va_list`. */
export const formatted = (place: string): string[] => [
  `format ~> ${place}`,
  ...[...LEADING, "more[*]"].map((value) => `@text(${value}, ${place})`),
];

const CODECS = "UTF8,UTF16,UTF32,ASCII,Latin1,UnicodeEscape,RawUnicodeEscape,Charmap,MBCS";

const making = [
  ...api(
    `PyUnicode_From{StringAndSize,WideChar,Unicode,Ordinal,Object,EncodedObject} _PyUnicode_{FromASCII,Copy}
    PyUnicode_Decode{,UTF7,${CODECS},Locale,LocaleAndSize,FSDefault,FSDefaultAndSize} PyUnicode_DecodeUTF{7,8,16,32}Stateful`,
    "data -> str",
    "data ~> result",
  ),
  ...api("PyUnicode_FromKindAndData", "width, data -> str", "data ~> result"),
  ...api("PyUnicode_FromFormat{,V}", `${FORMAT} -> str`, ...formatted("result")),
  ...api("PyUnicode_New", "-> cpython.str"),
  ...api(
    `PyBytes_From{String,Object} PyBytes_DecodeEscape PyUnicode_As{${CODECS},Encoded}String PyUnicode_Encode{FSDefault,Locale}`,
    "data -> bytes",
    "data ~> result",
  ),
  ...api(
    "PyBytes_FromStringAndSize",
    "data",
    "copy: bytes",
    "blank: cpython.bytes",
    "data ~> copy",
    "copy -> result if data",
    "blank -> result if not data",
  ),
  ...api("PyBytes_FromFormat{,V}", "format, *values -> bytes", "format ~> result", "values[*] ~> result"),
  ...api("PyByteArray_From{StringAndSize,Object}", "data -> bytearray", "data ~> result[*]"),
  ...api(
    "PyUnicode_FS{Converter,Decoder}",
    "path, out -> int",
    "text: bytes",
    "path ~> text",
    ...assign("out", "text"),
  ),
  ...api("PyOS_FSPath", "path", "path ~> result", '@dunder(path, "__fspath__") -> result'),
  ...api("PyCodec_{Encode,Decode}", "data", "data ~> result"),
];

const contents = [
  ...api(
    `PyUnicode_{AsUTF8,DATA,1BYTE_DATA,2BYTE_DATA,4BYTE_DATA,AS_UNICODE,AsUnicode} Py{Bytes,ByteArray}_{AsString,AS_STRING}`,
    "object",
    "object -> result",
  ),
  ...api(
    "PyUnicode_As{UTF8,Unicode}AndSize",
    "object, size",
    "object -> result",
    ...assign("size", "object#itself", "~>"),
  ),
  ...api(
    "PyBytes_AsStringAndSize PyObject_As{Char,Read,Write}Buffer",
    "object, data, size -> int",
    ...assign("data", "object"),
    ...assign("size", "object#itself", "~>"),
  ),
  ...api(
    "PyUnicode_As{WideCharString,UCS4Copy}",
    "object, size -> object",
    "object ~> result[*]",
    ...assign("size", "object#itself", "~>"),
  ),
  ...api("PyUnicode_AsWideChar", "object, buffer -> int", "object ~> buffer[0+]", "object#itself ~> result"),
  ...api("PyUnicode_AsUCS4", "object, buffer", "object ~> buffer[0+]", "buffer -> result"),
  ...api("PyUnicode_READ", "width, data, index -> int", "data ~> result", "index ~> result"),
  ...api("PyUnicode_{READ_CHAR,ReadChar}", "text, index -> int", "text ~> result", "index ~> result"),
  ...api("PyUnicode_WRITE", "width, data, index, character", "character ~> data[*]"),
  ...api("PyUnicode_WriteChar", "text, index, character -> int", "character ~> text[*]"),
  ...api("PyUnicode_Fill", "text, start, length, character -> int", "character ~> text[*]"),
  ...api("PyUnicode_CopyCharacters _PyUnicode_FastCopyCharacters", "to, start, text -> int", "text ~> to[*]"),
  ...measures(
    `PyUnicode_{GET_LENGTH,GetLength,GET_SIZE,GetSize,KIND,MAX_CHAR_VALUE,IS_ASCII,IS_COMPACT,IS_COMPACT_ASCII}
    Py{Bytes,ByteArray}_{Size,GET_SIZE}`,
  ),
  ...inert(`PyUnicode_{READY,IS_READY,Resize,InternInPlace} _PyUnicode_Ready _PyBytes_Resize PyByteArray_Resize`),
];

const BOTH = ["left ~> result", "right ~> result"];
const appended = (type: string): string[] => [
  `joined: ${type}`,
  "left[0] ~> joined",
  "right ~> joined",
  ...assign("left", "joined"),
];
const JOINED = ["separator ~> result", "@each(iterable) ~> result"];

const operations = [
  ...api("PyUnicode_{Concat,Translate}", "left, right -> str", ...BOTH),
  ...api("PyUnicode_Format", "format, values -> str", "format ~> result", "@text(values, result)"),
  ...api("PyByteArray_Concat", "left, right -> bytearray", "left ~> result[*]", "right ~> result[*]"),
  ...api("PyUnicode_Append{,AndDel}", "left, right", ...appended("str")),
  ...api("PyBytes_Concat{,AndDel}", "left, right", ...appended("bytes")),
  ...api("PyUnicode_Join", "separator, iterable -> str", ...JOINED),
  ...api("{,_}PyBytes_Join", "separator, iterable -> bytes", ...JOINED),
  ...api("PyUnicode_Substring", "text, start, end -> str", "text ~> result", "start ~> result", "end ~> result"),
  ...api("PyUnicode_Replace", "text, old, new -> str", "text ~> result", "old ~> result", "new ~> result"),
  ...api("PyBytes_Repr", "data -> str", "data ~> result"),
  ...api("PyUnicode_{Split,RSplit,Splitlines}", "text -> list", "part: str", "text ~> part", "part -> result[*]"),
  ...api("PyUnicode_{Partition,RPartition}", "text -> tuple", "part: str", "text ~> part", "part -> result[*]"),
  ...api(
    `PyUnicode_{Compare,CompareWithASCIIString,RichCompare,Equal,EqualToUTF8,EqualToUTF8AndSize,Contains,Count,Find,FindChar,Tailmatch}
    _PyUnicode_{EqualToASCIIString,Equal,EQ} PyOS_{,my}str{i,ni}cmp`,
    "left, right -> int",
    ...BOTH,
  ),
  ...api(
    `Py_UNICODE_IS{SPACE,LOWER,UPPER,TITLE,LINEBREAK,DECIMAL,DIGIT,NUMERIC,ALPHA,ALNUM,PRINTABLE} Py_IS{SPACE,LOWER,UPPER,DIGIT,XDIGIT,ALPHA,ALNUM}
    Py_UNICODE_TO{LOWER,UPPER,TITLE,DECIMAL,DIGIT,NUMERIC} Py_TO{LOWER,UPPER} Py_UNICODE_{,IS_}{HIGH,LOW}_SURROGATE
    Py_UNICODE_{IS_SURROGATE,JOIN_SURROGATES} PyUnicode_IsIdentifier`,
    "*characters -> int",
    "characters[*] ~> result",
  ),
];

const writers = [
  ...api("PyUnicodeWriter_Create", "-> object"),
  ...api(
    `PyUnicodeWriter_Write{Char,UTF8,ASCII,WideChar,UCS4,Substring} PyUnicodeWriter_DecodeUTF8Stateful
    _PyUnicodeWriter_Write{Char,ASCIIString,Latin1String,Substring}`,
    "writer, data -> int",
    "data ~> writer[*]",
  ),
  ...api(
    "{,_}PyUnicodeWriter_WriteStr PyUnicodeWriter_WriteRepr",
    "writer, object -> int",
    "@text(object) -> writer[*]",
  ),
  ...api("PyUnicodeWriter_Format", `writer, ${FORMAT} -> int`, "text: str", ...formatted("text"), "text -> writer[*]"),
  ...api("{,_}PyUnicodeWriter_Finish", "writer -> str", "writer[*] ~> result", "writer.data ~> result"),
  ...inert("PyUnicodeWriter_Discard _PyUnicodeWriter_{Init,Dealloc,Prepare,PrepareInternal}"),
];

export const text = [...making, ...contents, ...operations, ...writers];
