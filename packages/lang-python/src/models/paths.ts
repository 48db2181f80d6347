import { def, each, inert, inertMethods, properties, pure, since, statics, type, within } from "./define.ts";
import { opened } from "./streams.ts";

const osPath = within(
  "os.path",
  pure("str", "join(a, *p) relpath(path, start) commonpath(paths) commonprefix(m) realpath(filename, *, strict)"),
  pure("str", `${each("abspath expanduser expandvars normpath", "path")} basename(p) dirname(p) normcase(s)`),
  pure("tuple[str]", each("split splitext splitdrive", "p")),
  since(12, pure("tuple[str]", "splitroot(p, **named)")),
  pure("bool", `${each("exists lexists isfile islink ismount", "path")} isdir(s) isabs(s) samefile(f1, f2)`),
  pure("int", "getsize(filename)"),
  pure("float", each("getatime getctime getmtime", "filename")),
);

const fileSystemPath = (signature: string, path: string) =>
  def(signature, `${path} ~> result`, `@convert(${path}, "__fspath__", result)`);

const os = within(
  "os",
  fileSystemPath("fspath(path) -> str", "path"),
  fileSystemPath("fsdecode(filename) -> str", "filename"),
  fileSystemPath("fsencode(filename) -> bytes", "filename"),
  pure("str", "getcwd() readlink(path, *, dir_fd) strerror(code, /)"),
  pure("list[str]", "listdir(path)"),
  pure("int", "getpid() cpu_count()"),
  def("urandom(size, /) -> bytes"),
  def(
    "walk(top, topdown, onerror, followlinks) -> iterator",
    "row: tuple",
    "names: list",
    "name: str",
    "top ~> name",
    "name -> names[*]",
    "name -> row[0]",
    "names -> row[1]",
    "names -> row[2]",
    "row -> result[*]",
  ),
  inert("chdir chmod close makedirs mkdir putenv remove removedirs rename replace rmdir symlink unlink unsetenv utime"),
  type("PathLike", {}),
);

/** Pure and concrete paths give paths of their own kind. */
const derivedPaths = (path: string) =>
  [
    pure(
      path,
      "joinpath(self, *segments) relative_to(self, *other, walk_up) with_name(self, name) with_suffix(self, suffix)",
    ),
    pure(path, each("__truediv__ __rtruediv__", "self, key")),
    since(9, pure(path, "with_stem(self, stem)")),
    properties(pure(path, "parent(self)"), pure(`tuple[${path}]`, "parents(self)")),
  ].flat();

const PATH = "pathlib.Path";

const pathlib = within(
  "pathlib",
  type(
    "PurePath",
    { shape: "scalar" },
    def("__init__(self, *segments)", "segments[*] ~> self", '@convert(segments[*], "__fspath__", self)'),
    derivedPaths("pathlib.PurePath"),
    pure("str", each("as_posix as_uri __fspath__ __str__", "self")),
    pure("bool", "is_absolute(self) match(self, path_pattern, *, case_sensitive)"),
    since(9, pure("bool", "is_relative_to(self, *other)")),
    properties(
      pure("str", each("anchor drive name root stem suffix", "self")),
      pure("tuple[str]", "parts(self)"),
      pure("list[str]", "suffixes(self)"),
    ),
  ),
  type("PurePosixPath PureWindowsPath", { bases: ["pathlib.PurePath"] }),
  type(
    "Path",
    { bases: ["pathlib.PurePath"] },
    derivedPaths(PATH),
    pure(PATH, "absolute(self) expanduser(self) resolve(self, strict)"),
    since(9, pure(PATH, "readlink(self)")),
    def(`rename(self, target) replace(self, target) -> ${PATH}`, "target ~> result"),
    pure(`iterator[${PATH}]`, `iterdir(self) ${each("glob rglob", "self, pattern, **options")}`),
    pure("bool", each("exists is_dir is_file is_symlink", "self, **options")),
    pure("str", "read_text(self, encoding, errors, newline)"),
    pure("bytes", "read_bytes(self)"),
    def("write_text(self, data, encoding, errors, newline) write_bytes(self, data) -> int", "data#itself ~> result"),
    def("open(self, mode, buffering, encoding, errors, newline) -> io.IOBase", ...opened("self")),
    inertMethods("chmod mkdir rmdir symlink_to touch unlink"),
    statics(pure(PATH, "cwd() home()")),
  ),
  type("PosixPath WindowsPath", { bases: [PATH] }),
);

export const paths = [...osPath, ...os, ...pathlib];

export const pathAliases = { posixpath: "os.path", ntpath: "os.path" };
