/** Reads a capability's arguments from the words of a command line. Their values are checked later, by the library. */
import { DtgError } from "@dtg/sdk";
import type { Entry } from "@dtg/sdk/agent";

const NAMED = /^(?:--)?([A-Za-z][\w-]*)=(.*)$/s;
const FLAG = /^--([A-Za-z][\w-]*)$/;

function parsedObject(text: string): object {
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    throw new DtgError("usage", `the arguments are not valid JSON (${reason}); to pass a text, write NAME=TEXT`);
  }
}

/** Takes bare values in order, `name=value`, `--name value`, or one JSON object. After `--` every word is a value. */
export function argumentsFrom({ name: capability, parameters }: Entry, words: readonly string[]): object {
  if (words.length === 1 && words[0].trimStart().startsWith("{")) return parsedObject(words[0]);
  const names = Object.keys(parameters);
  const plain = (name: string) => name.replace(/[-_]/g, "").toLowerCase();
  const nameOf = (written: string) => names.find((name) => plain(name) === plain(written));
  const typeOf = (written: string) => parameters[nameOf(written) ?? ""]?.type;
  const values = new Map<string, string | string[]>();
  const set = (written: string, value: string) => {
    const name = nameOf(written) ?? written;
    if (typeOf(name) === "texts") values.set(name, [values.get(name) ?? [], value].flat());
    else if (values.has(name)) throw new DtgError("usage", `'${name}' is given twice; give it once`);
    else values.set(name, value);
  };

  const bare: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, value] = NAMED.exec(word) ?? FLAG.exec(word) ?? [];
    if (word === "--") bare.push(...rest.splice(0));
    else if (name === undefined) bare.push(word);
    else if (value !== undefined) set(name, value);
    else if (name.startsWith("no-") && typeOf(name.slice(3)) === "boolean") set(name.slice(3), "false");
    else if (typeOf(name) === "boolean" && rest[0] !== "true" && rest[0] !== "false") set(name, "true");
    else set(name, rest.shift() ?? "");
  }

  const open = names.filter((name) => !values.has(name));
  const last = open.at(-1);
  for (const [at, value] of bare.entries()) {
    const name = open[at] ?? (last && typeOf(last) === "texts" ? last : undefined);
    const taken = `${capability} takes ${names.join(", ") || "no arguments"}`;
    if (!name) throw new DtgError("usage", `'${value}' is one value too many: ${taken}; quote a text with spaces`);
    set(name, value);
  }
  return Object.fromEntries(values);
}
