/** The printf and scanf families. Formats are not read, so every value counts as printed and every target as filled. */
import { intoStream } from "./files.ts";
import { assign, derive, fn, type LibraryFunction, rewrite } from "./notation.ts";

/** Functions that end in `format, ...`, and their twins that take a `va_list`: `vsprintf`, `__vsprintf_chk`. */
function withTwins(names: string, leading: string, flows: (values: string) => string[]): LibraryFunction[] {
  const twins = names.replace(/(?<=^|\s)\??(?:__builtin_)?_*/g, "$&v");
  const params = leading ? `${leading}, format` : "format";
  return [
    ...fn(names, `${params}, *values -> number`, ...flows("values[*]")),
    ...fn(twins, `${params}, values -> number`, ...flows("values[0+]")),
  ];
}

/** The result is the length of the text. */
function prints(names: string, leading: string, output: (inputs: string) => string[]): LibraryFunction[] {
  return withTwins(names, leading, (values) => [
    ...derive(`format, ${values}`, "result"),
    ...output(`format, ${values}`),
  ]);
}

function scans(names: string, input: string): LibraryFunction[] {
  return withTwins(names, input, (targets) => [...derive(input, `${targets}[0+]`), ...derive(input, "result")]);
}

const nowhere = (): string[] => [];
const toBuffer = (inputs: string): string[] => rewrite("to", inputs);
const toNewBuffer = (inputs: string): string[] => [
  "text: memory",
  ...derive(inputs, "text[0+]"),
  ...assign("out", "text"),
];

export const formats = [
  ...prints("printf wprintf ?printf_s ?wprintf_s ?_scprintf", "", nowhere),
  ...prints("__printf_chk", "flag", nowhere),
  ...prints("fprintf fwprintf ?fprintf_s ?fwprintf_s", "stream", intoStream),
  ...prints("__fprintf_chk", "stream, flag", intoStream),
  ...prints("dprintf", "descriptor", nowhere),
  ...prints("sprintf", "to", toBuffer),
  ...prints("snprintf swprintf ?_snprintf ?_snwprintf ?sprintf_s ?snprintf_s ?swprintf_s", "to, size", toBuffer),
  ...prints("?_snprintf_s ?_snwprintf_s", "to, room, size", toBuffer),
  ...prints("__builtin___sprintf_chk", "to, flag, room", toBuffer),
  ...prints("__builtin___snprintf_chk", "to, size, flag, room", toBuffer),
  ...prints("asprintf", "out", toNewBuffer),
  ...prints("__asprintf_chk", "out, flag", toNewBuffer),
  ...withTwins("syslog err errx", "code", nowhere),
  ...withTwins("warn warnx", "", nowhere),
  ...scans("scanf wscanf ?scanf_s", ""),
  ...scans("sscanf swscanf ?sscanf_s ?swscanf_s", "text"),
  ...scans("fscanf fwscanf ?fscanf_s", "stream"),
];
