/**
 * How a file's text is laid out: what is code, comment or string, and on which lines each statement lies. The graph cannot
 * say, since it has nothing for a comment, a bare declaration or a branch of `#if` that is left out.
 */
import { memo } from "@dtg/core";
import type { Program } from "../../program/program.ts";

/** What stands in a masked line for each character of a comment, and of a string. Neither can be in code. */
export const COMMENT = "`";
export const STRING = '"';

const PYTHON_TEXT =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;
const C_TEXT = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;
/** Of another language's syntax nothing is known, and what marks a comment in one is an operator in the next. */
const OTHER_TEXT = /"(?:\\.|[^"\\\n])*"/g;
/** The head of a C statement whose body has no brace on the same line. */
const C_HEAD = /^(?:\}\s*)?(?:else|do|(?:else\s+)?(?:if|for|while|switch)\s*\(.*\))$/s;
const C_END = /(?:[;{}]|^(?:case\b.*|\w+\s*):|^[A-Za-z]*_[A-Z_\d]+)$/s;

/** Whole lines, of a simple statement or of the head of a compound one. */
export interface Stretch {
  readonly line: number;
  readonly endLine: number;
  /** On one line, masked and without comments. */
  readonly code: string;
}

const madeFor = (): Map<string, Layout> => new Map();

export const layoutOf = (program: Program, file: string): Layout =>
  memo(program.index(madeFor), file, () => {
    const [row] = program.snapshot.lookup.files(file);
    return new Layout(program.lines(file), program.tables.files[row]?.language);
  });

export class Layout {
  /** Its lines, with `COMMENT` and `STRING` in place of what is no code. */
  readonly masked: readonly string[];
  readonly isPython: boolean;
  readonly isC: boolean;
  private made?: Stretch[];

  constructor(lines: readonly string[], language = "c") {
    [this.isPython, this.isC] = [language === "python", language === "c"];
    const mask = (text: string): string =>
      /^[#/]/.test(text) ? text.replace(/[^\n]/g, COMMENT) : text.replace(/[^\n]/g, STRING).replaceAll("\n", "\\\n");
    this.masked = lines
      .join("\n")
      .replace(this.isPython ? PYTHON_TEXT : this.isC ? C_TEXT : OTHER_TEXT, mask)
      .split("\n");
  }

  /** If not, comments count as code, and each line is taken for a statement. */
  get isKnown(): boolean {
    return this.isPython || this.isC;
  }

  get stretches(): readonly Stretch[] {
    this.made ??= this.split();
    return this.made;
  }

  /** Whether it is the one statement of a C `if`, `else` or loop with no braces. */
  lacksBraces(stretch: Stretch): boolean {
    const before = this.stretches[this.stretches.indexOf(stretch) - 1];
    return this.isC && before !== undefined && C_HEAD.test(before.code) && !stretch.code.startsWith("{");
  }

  private split(): Stretch[] {
    const stretches: Stretch[] = [];
    let [line, code, depth] = [0, "", 0];
    this.masked.forEach((masked, at) => {
      const own = masked.replaceAll(COMMENT, " ").trim();
      if (own === "") return;
      if (!this.isKnown) {
        stretches.push({ line: at + 1, endLine: at + 1, code: own });
        return;
      }
      if (code === "") line = at + 1;
      for (const character of own) {
        // In C a brace opens a block, unless it is in an initialiser.
        const isBracket = this.isPython || depth > 0 || (character === "{" && /=\s*$/.test(code));
        if ("([".includes(character) || (character === "{" && isBracket)) depth++;
        else if (")]}".includes(character)) depth = Math.max(0, depth - 1);
        code += character;
      }
      const isDirective = !this.isPython && code.startsWith("#");
      const isWhole = isDirective || (depth === 0 && (this.isPython || C_END.test(code) || C_HEAD.test(code)));
      if (!isWhole || own.endsWith("\\")) code = `${code.replace(/\\$/, "")} `;
      else {
        stretches.push({ line, endLine: at + 1, code });
        [code, depth] = ["", 0];
      }
    });
    return code === "" ? stretches : [...stretches, { line, endLine: this.masked.length, code }];
  }
}
