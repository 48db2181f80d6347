/** Text that breaks careless writers, and a project that holds it wherever a graph can hold text. */

/** Each is a key, a constant and part of a guard in `HOSTILE`. */
export const HOSTILE_TEXTS = [
  "",
  'say "hi"',
  "it's",
  "back\\slash\\",
  "\\u0041 \\n \\N",
  "a,b;c|d",
  "two\nlines\r\nand\ra\ttab",
  "nul\u0000 bell\u0007 esc\u001b[31m del\u007f csi\u009b",
  "sep\u2028\u2029 rtl\u202e bom\ufeff",
  "caf\u00e9 \u65e5\u672c \u{1f600}",
  "</script><!-- <b>&amp;",
  "'}) DETACH DELETE n // `$x` {y}",
  " padded ",
  "NULL",
] as const;

/** The first line of the docstring of `gr\u00f6\u00dfe`, and so its summary. */
export const HOSTILE_SUMMARY = 'Says "hi", it\'s a back\\slash, </script> and caf\u00e9 \u{1f600}.';

export const HOSTILE_PATHS = {
  python: 'odd "dir", it\'s/caf\u00e9 \u{1f600}.py',
  c: "</script>/back\\slash,\nline.c",
} as const;

/** JSON's escapes mean the same in Python. */
const literal = (text: string) => JSON.stringify(text);

const branches = HOSTILE_TEXTS.map(
  (text, index) => `    if wert == ${literal(text)}:
        text${index} = ${literal(text)}
        table[${literal(text)}] = wert + text${index}
`,
);

export const HOSTILE: Readonly<Record<string, string>> = {
  "hostile.py": `class \u00c4rger:
    ${literal(HOSTILE_SUMMARY)}
    \u540d\u524d: "</script>"

def gr\u00f6\u00dfe(wert):
    ${literal(HOSTILE_SUMMARY)}
    table = {${HOSTILE_TEXTS.map((text) => `${literal(text)}: 0`).join(", ")}}
${branches.join("")}    return table

def run(\u{20000}):
    return gr\u00f6\u00dfe(\u{20000})
`,
  [HOSTILE_PATHS.python]: "def echo(value):\n    return value\n",
  [HOSTILE_PATHS.c]: `/* Picks "one", or </script>. */
const char *pick(const char *given, int which) {
    if (which == '"' || which == '\\\\') return "say \\"hi\\",\\n</script> caf\u00e9";
    return given;
}
`,
};
