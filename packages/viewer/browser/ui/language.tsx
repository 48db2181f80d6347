/** A language is told by its tag and by the shape of its boxes, as well as by colour. */
import { languageName } from "../text.ts";

const KNOWN = ["python", "c"];
const TAGS: ReadonlyMap<string, string> = new Map([["python", "PY"]]);
/** How many looks styles/page.css has for further languages. */
const OTHER_LOOKS = 2;

let others: readonly string[] = [];

export function registerLanguages(languages: readonly string[]): void {
  others = languages.filter((language) => !KNOWN.includes(language));
}

export function lookOf(language: string): string {
  return KNOWN.includes(language) ? `in-${language}` : `in-other${Math.max(others.indexOf(language), 0) % OTHER_LOOKS}`;
}

export function Tag({ language }: { readonly language: string }) {
  return (
    <span class={`tag ${lookOf(language)}`} title={languageName(language)}>
      {TAGS.get(language) ?? language.slice(0, 4).toUpperCase()}
    </span>
  );
}
