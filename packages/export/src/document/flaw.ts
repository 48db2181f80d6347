/** What is wrong with a file, as the rest of a sentence that `loadDTG` begins with the file's name. */
export class Flaw extends Error {}
export class Truncation extends Flaw {}

export const damaged = (detail: string): Flaw => new Flaw(`it is damaged: ${detail}`);
export const truncated = (detail: string): Flaw => new Truncation(`it is truncated: ${detail}`);
export const foreign = (detail: string): Flaw => new Flaw(`it is not a dtg export: ${detail}`);

/** Text from the file, safe to show and of bounded length. */
export const quoted = (text: string): string => JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
