import { type Arm, type Environment, type Preprocessed, preprocess } from "../../src/preprocess/index.ts";
import { lex } from "../../src/preprocess/lexer.ts";

export type Files = Readonly<Record<string, string>>;

export const encode = (text: string) => new TextEncoder().encode(text);

export function environmentOf(files: Files, options: Partial<Environment> = {}): Environment {
  return {
    read: (path) => (Object.hasOwn(files, path) ? encode(files[path]) : undefined),
    paths: Object.keys(files).sort(),
    includeFolders: [],
    defines: [],
    undefines: [],
    substitutes: new Map(),
    ...options,
  };
}

/** Preprocesses `source` as `main.c`. */
export function run(source: string, files: Files = {}, options: Partial<Environment> = {}): Preprocessed {
  return preprocess("main.c", encode(source), environmentOf(files, options));
}

export const spelled = ({ tokens }: { tokens: readonly { text: string }[] }) =>
  tokens.map(({ text }) => text).join(" ");

/** Puts one space between tokens, so that an expectation can be written as C. `CHOICE` is short for its real name. */
export const c = (source: string) => spelled(lex("expected", source.replaceAll("CHOICE", "__dtg_choice")));

export const reasons = ({ diagnostics }: Preprocessed) => diagnostics.map(({ reason }) => reason);

export function conditionsOf(arm: Arm | undefined): string[] {
  return arm ? [...conditionsOf(arm.parent), arm.condition] : [];
}

/** Each identifier, with the conditions of the arms around it. */
export function guarded({ tokens }: Preprocessed): string[] {
  return tokens
    .filter(({ kind }) => kind === "identifier")
    .map(({ text, arm }) => [text, ...conditionsOf(arm)].join(" | "));
}
