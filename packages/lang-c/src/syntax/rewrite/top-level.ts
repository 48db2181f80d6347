/** Outlines the pieces of a file, one declaration or function at a time. */
import type { Outline } from "../outline.ts";
import { type Declared, declaration, skipEmptyDeclaration } from "./declarations.ts";
import { ABSENT, type Head, holdsParameters, isNameList, isPrototypeWrapper, readHead } from "./head.ts";
import { endOfBroken, skipBroken, startsCpp } from "./recovery.ts";
import { type Rewriter, UNCLOSED } from "./rewriter.ts";
import { block } from "./statements.ts";

export class PieceReader {
  private openWrappers = 0;

  constructor(private readonly r: Rewriter) {}

  /** Steps over `extern "C"` and the braces that go with it, if they come next. */
  skipWrapper(): boolean {
    const { r } = this;
    if (r.text() === "extern" && r.text(r.position + 1) === '"C"') {
      r.position += 2;
      if (r.text() !== "{") return true;
      this.openWrappers++;
    } else if (r.text() === "}" && this.openWrappers > 0) this.openWrappers--;
    else return false;
    r.position++;
    return true;
  }

  /** Reads at least one token. The outline has no words if there was nothing to keep. */
  next(): Outline {
    const { r } = this;
    r.words = [];
    r.diagnostics = [];
    r.names.startPiece();
    const failure = r.attempt(piece);
    if (failure) skipBroken(r, failure, endOfBrokenPiece(r, failure.index));
    return { words: r.words, shape: undefined, diagnostics: r.diagnostics };
  }
}

/** Where only a semicolon is missing, the next declaration starts at the failure, in the first column. */
function endOfBrokenPiece(r: Rewriter, failed: number): number {
  const end = endOfBroken(r, r.position);
  for (let index = r.position; index < end; index = r.step(index)) {
    if (index >= failed && index > r.position && startsInFirstColumn(r, index) && !startsCpp(r, r.position))
      return index;
  }
  return end;
}

function startsInFirstColumn(r: Rewriter, index: number): boolean {
  return r.kind(index) === "identifier" && r.token(index).at.column === 0 && r.startsLine(index);
}

function piece(r: Rewriter): void {
  if (skipEmptyDeclaration(r)) return;
  if (r.keyword() === "asm") {
    r.position = endOfBroken(r, r.position);
    return;
  }
  if (startsCpp(r, r.position)) r.fail();
  const head = readHead(r, "file", false);
  if (head.end > r.position && isOnlyMacros(r, head)) {
    r.position = head.end;
    return;
  }
  const declared = declaration(r, "file", head);
  if (declared) r.scoped(() => functionBody(r, declared));
}

/** `DOCUMENT(name, "text");`, `static DEFINE_LOCK(name);`, or `END_DECLARATIONS` with nothing after it. */
function isOnlyMacros(r: Rewriter, head: Head): boolean {
  const stop = r.text(head.end);
  const { words } = head;
  if (head.basic !== "" || (head.type !== ABSENT && r.keyword(head.type) !== undefined)) return false;
  if (stop === "" || stop === "}" || stop === "extern" || r.keyword(head.end) === "assertion") return true;
  if (stop !== ";") return false;
  if (words.length === 1 && !head.hasKeywords) return true;
  if (head.name === ABSENT) return true;
  if (r.text(head.name + 1) !== "(") return false;
  // `RESULT(T) f(T a);` is a prototype, but the macro before `DOCUMENT(name, "text");` only lacks a semicolon.
  return (
    head.type === ABSENT ||
    !(holdsParameters(r, head.name + 1) || isPrototypeWrapper(r, head.name) || isNameList(r, head.name + 1))
  );
}

function functionBody(r: Rewriter, { parameters = [], oldStyleBody }: Declared): void {
  for (const { text } of parameters) r.names.declare(text, "value");
  if (oldStyleBody !== ABSENT) {
    r.write("{", r.token(oldStyleBody), "oldStyle");
    r.write("{", r.token());
    while (r.position < oldStyleBody) if (declaration(r, "block")) r.fail();
    r.append("}");
  }
  const { limit } = r;
  if (r.text() === "{" && r.closing(r.position) === UNCLOSED) r.limit = endOfUnclosedBody(r);
  block(r);
  r.limit = limit;
  if (oldStyleBody !== ABSENT) r.append("}");
}

/** With a brace missing, the layout says where the function ends. */
function endOfUnclosedBody(r: Rewriter): number {
  for (let index = r.position + 1; index < r.limit; index++) {
    if (r.token(index).at.column !== 0 || !r.startsLine(index)) continue;
    if (r.text(index) === "}") return index + 1;
    const isIndentedBefore = r.token(index - 1).at.column > 0;
    if (isIndentedBefore && r.kind(index) === "identifier" && r.text(index + 1) !== ":") return index;
  }
  return r.limit;
}
