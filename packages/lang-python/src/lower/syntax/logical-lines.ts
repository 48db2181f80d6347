/** Splits text into Python's logical lines without parsing it, so that it works on files that do not parse. */

export interface LogicalLine {
  /** From its first token to the end of its last. */
  readonly start: number;
  readonly end: number;
  readonly indent: number;
  /** Its text on one line and of the same length, with comments blanked and strings filled with quotes. */
  readonly code: string;
}

/** These cannot stand inside brackets, so a bracket that is still open before one was never closed. */
const STATEMENT_KEYWORD =
  /[ \t]*(?:def|class|return|import|try|except|finally|while|with|elif|raise|pass|del|assert|global|break|continue)\b/y;
const INDENT = /[ \t\f]*/y;
/** Python allows 150 f-strings inside one another. */
const MAX_STRING_NESTING = 150;

export function logicalLines(text: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let suspectUntil = 0;
  for (let at = 0; at < text.length; ) {
    const indent = indentAt(text, at);
    const start = at + indent;
    let scanned = scanLine(text, start, start < suspectUntil ? indent : -1);
    if (!scanned.closed && start >= suspectUntil) {
      // The open bracket swallowed later lines. Up to where that showed, trust indentation instead.
      suspectUntil = start + scanned.code.length;
      scanned = scanLine(text, start, indent);
    }
    const code = scanned.code.trimEnd();
    if (code !== "") lines.push({ start, end: start + code.length, indent, code });
    at = start + scanned.code.length + 1;
  }
  return lines;
}

/** Reads up to the newline that ends a logical line. A line indented by `endingIndent` or less ends it regardless. */
function scanLine(text: string, start: number, endingIndent: number): { code: string; closed: boolean } {
  let code = "";
  let depth = 0;
  let at = start;
  while (at < text.length) {
    const char = text[at];
    let piece = char;
    if (char === "\n") {
      if (depth <= 0 || startsStatement(text, at + 1, endingIndent)) break;
      piece = " ";
    } else if (char === "#") piece = " ".repeat(lineEnd(text, at) - at);
    else if (char === "\\" && text[at + 1] === "\n") piece = "  ";
    else if (char === '"' || char === "'") piece = '"'.repeat((stringEnd(text, at, 0) ?? lineEnd(text, at)) - at);
    else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth--;
    code += piece;
    at += piece.length;
  }
  return { code, closed: depth <= 0 };
}

function startsStatement(text: string, at: number, endingIndent: number): boolean {
  STATEMENT_KEYWORD.lastIndex = at;
  if (STATEMENT_KEYWORD.test(text)) return true;
  const indent = indentAt(text, at);
  return indent <= endingIndent && !")]}#\n".includes(text[at + indent]);
}

/** Where the string whose first quote is at `start` ends, if it does. */
function stringEnd(text: string, start: number, nesting: number): number | undefined {
  const triple = text[start].repeat(3);
  const quote = text.startsWith(triple, start) ? triple : text[start];
  const formatted = /(?<!\w)(?:r?[ft]|[ft]r)$/i.test(text.slice(Math.max(0, start - 3), start));
  let at: number | undefined = start + quote.length;
  while (at !== undefined && at < text.length) {
    if (text.startsWith(quote, at)) return at + quote.length;
    if (text[at] === "\n" && quote !== triple) return undefined;
    if ((text[at] === "\\" && text[at + 1] !== "{") || text.startsWith("{{", at)) at += 2;
    else at = formatted && text[at] === "{" ? expressionEnd(text, at + 1, nesting + 1) : at + 1;
  }
  return undefined;
}

/** Where the expression in a replacement field ends: at its closing brace or its format. */
function expressionEnd(text: string, start: number, nesting: number): number | undefined {
  if (nesting > MAX_STRING_NESTING) return undefined;
  let depth = 0;
  let at: number | undefined = start;
  while (at !== undefined && at < text.length) {
    const char: string = text[at];
    if (depth === 0 && (char === "}" || char === ":")) return at;
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth--;
    if (char === '"' || char === "'") at = stringEnd(text, at, nesting);
    else at = char === "#" ? lineEnd(text, at) : at + 1;
  }
  return undefined;
}

function indentAt(text: string, at: number): number {
  INDENT.lastIndex = at;
  return INDENT.exec(text)?.[0].length ?? 0;
}

function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}
