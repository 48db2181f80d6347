/** Where keys come from, and how they are kept out of everything else. */

export type Environment = Readonly<Record<string, string | undefined>>;

/** As each provider's own client reads them. Of a provider's keys, the first that is set counts. */
export const VARIABLES = {
  openai: { keys: ["OPENAI_API_KEY"], url: "OPENAI_BASE_URL" },
  anthropic: { keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"], url: "ANTHROPIC_BASE_URL" },
  gemini: { keys: ["GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"], url: "GOOGLE_GEMINI_BASE_URL" },
} as const;

const KEYS: readonly string[] = Object.values(VARIABLES).flatMap(({ keys }) => keys);
const URLS: readonly string[] = Object.values(VARIABLES).map(({ url }) => url);

/** The variables that may hold a key. A base URL may, as its password or in its query. */
export const KEY_VARIABLES: readonly string[] = [...KEYS, ...URLS];

/** A shorter key is a stand-in for a server that wants none, such as `EMPTY`, and hiding it would garble code. */
const SHORTEST_KEY = 8;
/** The longer stand-ins that are also words of code. */
const STAND_INS = ["anything", "something", "whatever", "placeholder"];
const HIDDEN = "[key]";

/** A URL's user name or password as it was meant. */
export function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function basicCredentials({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return Buffer.from(`${unescaped(username)}:${unescaped(password)}`).toString("base64");
}

function keysInUrl(text: string | undefined): (string | undefined)[] {
  if (!text || !URL.canParse(text)) return [];
  const url = new URL(text);
  const inQuery = [...url.searchParams].filter(([name]) => /key|token|secret|auth|sig|pass|code/i.test(name));
  return [unescaped(url.password || url.username), basicCredentials(url), ...inQuery.map(([, value]) => value)];
}

/** The text without the keys of the environment or of `baseUrl`, whether they are plain or escaped for a URL or JSON. */
export function redact(text: string, env: Environment = process.env, baseUrl?: string): string {
  const urls = [baseUrl, ...URLS.map((name) => env[name])];
  return [...KEYS.map((name) => env[name]?.trim()), ...urls.flatMap(keysInUrl)]
    .filter((key): key is string => key !== undefined && key.length >= SHORTEST_KEY && !STAND_INS.includes(key))
    .flatMap((key) => [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1), key.replaceAll("/", "\\/")])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, key) => rest.replaceAll(key, HIDDEN), text);
}

/** For a server's own words, in which even the shortest key can be hidden where it stands alone. */
export function withoutEcho(text: string, key: string | undefined): string {
  return text.replace(/[\w-]+/g, (word) => (word === key ? HIDDEN : word));
}
