/** Wording that the page and its worker share. */

/** Controls and the marks that reorder text, which would otherwise be invisible or disguise their neighbours. */
const UNSEEN = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export function visible(text: string): string {
  return text.replace(UNSEEN, (mark) =>
    mark === "\n" ? "\\n" : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function languageName(language: string): string {
  return language.charAt(0).toUpperCase() + language.slice(1);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The last two segments, which is how people speak of a function. */
export function shortName(name: string): string {
  return name.split(".").slice(-2).join(".") || "top level";
}

/** What the widest box holds. */
const LONGEST_LABEL = 22;

/** Cut in the middle, since long names that stand side by side tend to differ at their ends. */
export function fitted(label: string): string {
  const characters = [...visible(label)];
  if (characters.length <= LONGEST_LABEL) return characters.join("");
  const half = LONGEST_LABEL / 2;
  return [...characters.slice(0, half - 1), "…", ...characters.slice(-half)].join("");
}
