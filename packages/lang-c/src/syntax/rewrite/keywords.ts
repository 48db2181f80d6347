/** The reserved words of C and its dialects, by the part that they play. */

export type Keyword =
  | "basic"
  | "tag"
  | "storage"
  | "inline"
  | "const"
  /** Says nothing of data: `volatile`, a calling convention. */
  | "qualifier"
  /** The same, with arguments. */
  | "attribute"
  | "typeof"
  | "sizeof"
  | "asm"
  | "assertion"
  | "statement"
  | "generic";

/** `bool`, `true`, `nullptr` and `noreturn` are left as names, since older code declares them. */
const WORDS: Readonly<Record<Keyword, string>> = {
  basic: `void char short int long float double signed unsigned _Bool _Complex _Imaginary _BitInt __signed __signed__
    __complex __complex__ __int8 __int16 __int32 __int64 __int128 __auto_type`,
  tag: "struct union enum",
  storage: "typedef extern static auto register _Thread_local thread_local __thread",
  inline: "inline __inline __inline__ __forceinline _inline",
  const: "const __const __const__ constexpr",
  qualifier: `volatile __volatile __volatile__ restrict __restrict __restrict__ _Atomic _Noreturn __extension__ _Nonnull
    _Nullable _Null_unspecified __cdecl _cdecl __stdcall _stdcall __fastcall __thiscall __vectorcall __clrcall __ptr32
    __ptr64 __sptr __uptr __unaligned __w64`,
  attribute: "__attribute__ __attribute __declspec _declspec _Alignas alignas __based _Pragma __pragma",
  typeof: "typeof __typeof __typeof__ typeof_unqual __typeof_unqual__",
  sizeof: "sizeof _Alignof alignof __alignof __alignof__",
  asm: "asm __asm __asm__ _asm",
  assertion: "_Static_assert static_assert __label__",
  statement: "if else while do for switch case default goto break continue return __try __except __finally __leave",
  generic: "_Generic",
};

export const KEYWORDS = new Map<string, Keyword>();
for (const [keyword, words] of Object.entries(WORDS) as [Keyword, string][]) {
  for (const word of words.split(/\s+/)) KEYWORDS.set(word, keyword);
}

/** Ordinary names in ISO C before C23, so they count only before their arguments. */
export const CONTEXTUAL: ReadonlySet<string> = new Set(["asm", "typeof", "alignas", "alignof", "static_assert"]);

export function isSpecifier(keyword: Keyword | undefined): boolean {
  switch (keyword) {
    case "basic":
    case "tag":
    case "storage":
    case "inline":
    case "const":
    case "qualifier":
    case "attribute":
    case "typeof":
      return true;
    default:
      return false;
  }
}

export const ASSIGNMENTS: ReadonlySet<string> = new Set("= += -= *= /= %= &= |= ^= <<= >>=".split(" "));
export const BINARY: ReadonlySet<string> = new Set("+ - * / % << >> < > <= >= == != & | ^ && ||".split(" "));
