/**
 * Streams, descriptors and paths.
 *
 * A stream is an object that holds its path and what was written to it. A descriptor is a number computed from its
 * path. What is read derives from either as a whole, and fills a struct as well as an array.
 */
import { assign, computes, derive, fn, inert, rewrite, suffixed } from "./notation.ts";

export const intoStream = (inputs: string): string[] => derive(inputs, "stream#content");

const unlocked = (names: string): string => suffixed(names, "", "_unlocked");
const READ_LINE = [
  "text: memory",
  "stream ~> text[0+]",
  "text -> line[0]",
  "stream ~> line[0][0+]",
  "stream ~> result",
];

const streams = [
  ...fn("fopen fopen64 popen fdopen ?_wfopen ?_popen ?_fdopen", "path, mode -> memory", "path ~> result#content"),
  ...fn(
    "?fopen_s ?_wfopen_s",
    "out, path, mode -> number",
    "stream: memory",
    ...intoStream("path"),
    ...assign("out", "stream"),
  ),
  ...fn("freopen", "path, mode, stream", ...intoStream("path"), "stream -> result"),
  ...fn("tmpfile", "-> memory"),
  ...fn("fmemopen", "buffer, size, mode", "buffer -> result"),
  ...fn("open_memstream", "out, size -> memory", ...assign("out", "result")),
  ...fn(unlocked("fread"), "to, size, count, stream -> number", "stream ~> to", "count ~> result"),
  ...fn(unlocked("fgets fgetws"), "to, size, stream", "stream ~> to[0+]", "to -> result"),
  ...fn("getline", "line, size, stream -> number", ...READ_LINE),
  ...fn("getdelim", "line, size, delimiter, stream -> number", ...READ_LINE),
  ...computes(unlocked("fgetc getc fgetwc getwc fileno"), "stream"),
  ...inert(unlocked("getchar getwchar"), ""),
  ...fn(unlocked("fwrite"), "from, size, count, stream -> number", ...intoStream("from"), "count ~> result"),
  ...fn(unlocked("fputs fputws"), "text, stream -> number", ...intoStream("text")),
  ...fn(
    `${unlocked("fputc putc fputwc putwc")} ungetc ungetwc`,
    "character, stream -> number",
    ...intoStream("character"),
    "character ~> result",
  ),
  ...computes(unlocked("putchar putwchar"), "character"),
  ...inert("puts perror", "text"),
  ...inert(
    `${unlocked("fflush feof ferror clearerr")} fclose pclose rewind ftell ftello flockfile funlockfile`,
    "stream",
  ),
  ...inert("fseek fseeko ?_fseeki64", "stream, offset, origin"),
  ...inert("fgetpos fsetpos", "stream, position"),
  ...inert("setbuf", "stream, buffer"),
  ...inert("setvbuf", "stream, buffer, mode, size"),
];

const READ = ["descriptor ~> to", "size ~> result"];

const descriptors = [
  ...computes("open open64 ?_open ?_wopen", "path, flags, *mode", "path"),
  ...computes("openat", "folder, path, flags, *mode", "folder, path"),
  ...computes("creat", "path, mode", "path"),
  ...computes("mkstemp dup", "original"),
  ...computes("dup2", "original, copy"),
  ...fn("read ?_read", "descriptor, to, size -> number", ...READ),
  ...fn("pread pread64 recv", "descriptor, to, size, how -> number", ...READ),
  ...fn("recvfrom", "descriptor, to, size, flags, sender, length -> number", ...READ, "descriptor ~> sender"),
  ...fn("readv", "descriptor, parts, count -> number", "descriptor ~> parts.iov_base[0+]"),
  ...computes("write ?_write", "descriptor, from, size", "size"),
  ...computes("pwrite pwrite64 send", "descriptor, from, size, how", "size"),
  ...computes("sendto", "descriptor, from, size, flags, receiver, length", "size"),
  ...inert("writev", "descriptor, parts, count"),
  ...computes("lseek lseek64", "descriptor, offset, origin", "offset"),
  ...inert("close fsync fdatasync isatty ?_close", "descriptor"),
  ...inert("ftruncate fchmod flock", "descriptor, how"),
  ...inert("pipe", "ends"),
];

const paths = [
  ...fn("stat lstat fstat stat64 lstat64 fstat64 statvfs", "file, status -> number", "file ~> status"),
  ...fn("readlink", "path, to, size -> number", "path ~> to[0+]", "path ~> result"),
  ...fn("realpath", "path, to -> memory", "path ~> result[0+]", ...rewrite("to", "path")),
  ...fn("getcwd", "to, size -> memory", "to -> result"),
  ...fn("opendir readdir readdir64", "folder -> memory", "folder ~> result"),
  ...inert("remove unlink rmdir chdir closedir", "path"),
  ...inert("access mkdir chmod truncate", "path, how"),
  ...inert("rename link symlink", "from, to"),
];

export const files = [...streams, ...descriptors, ...paths];
