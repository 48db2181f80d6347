/** Turns prose and code into the same terms, so that "resized images" meets `ImageResize` and `image_resize`. */
import { stemmer } from "stemmer";

const IDENTIFIER = /[\p{L}\p{N}_]+/gu;
/** `parseHTTPHeader2` is `parse`, `HTTP`, `Header` and `2`. The last choice is for scripts that have no case. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{Lo}\p{Lm}\p{Lt}]+/gu;

/** Words of English that say nothing of a subject. In code they are rare, and would otherwise count for much. */
const FILLER = new Set(
  `a about after also an and are as at be because been being but by can could did do does for from had has have how i if in
  into is it its me my no not of on or our should so some than that the their them then there these they this those to use
  used uses using was we were what when where which while who why will with would you your`.split(/\s+/),
);

export const identifiersIn = (text: string): string[] => text.match(IDENTIFIER) ?? [];

export const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

/** The stems of its words, and of their join, by which `get_pixel` meets `getpixel` and outranks `pixel_get`. */
export function termsOfIdentifier(identifier: string): string[] {
  const words = wordsOf(identifier);
  const telling = words.filter((word) => !FILLER.has(word));
  return [...telling, ...(words.length > 1 ? [words.join("")] : [])].map((word) => stemmer(word));
}

export const termsOf = (text: string): string[] => identifiersIn(text).flatMap(termsOfIdentifier);
