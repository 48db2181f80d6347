/** Finds the build at the start of a test command, as in `make && pytest`, so that it is not timed as a test. */

const ASSIGNMENTS = String.raw`(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s+)*`;
const SETUP = String.raw`(?:python[\d.]*\s+(?:-\w+\s+)*)?setup\.py\s.*\b(?:build\w*|develop|install)`;
const PIP = String.raw`(?:python[\d.]*\s+-m\s+|uv\s+)?pip[\d.]*\s+install`;
const TOOLS = String.raw`g?make|cmake|meson|ninja|configure|cythonize|cc|gcc|clang(?:\+\+)?|[cg]\+\+`;
const SCRIPT = String.raw`(?:(?:python[\d.]*|(?:ba)?sh)\s+(?:\S*/)?)?(?:build|compile)[\w-]*\.(?:py|sh)`;
const BUILDS = new RegExp(String.raw`^${ASSIGNMENTS}(?:\S*/)?(?:${SETUP}|${PIP}|${TOOLS}|${SCRIPT})(?:-\d+)?(?:\s|$)`);
const TEST_TARGET = /\b(?:g?make|meson|ninja|cmake|setup\.py)\s.*(?:test|check)/;
/** What these do lasts for the rest of the line, so the tests need them too. */
const SETS_STATE = /^(?:cd|source|\.|export|unset)\s/;
const PREPARES = /^(?:mkdir|rm|touch|cp)\s/;
/** One command and the `&&` after it, with nothing in it that could make the shell group the line otherwise. */
const LINK = /((?:[^"'\\;&|#()`{}\n]|"[^"\\`]*"|'[^']*'|\$\([^()"']*\)|(?<=>)&\d)+)&&/gy;

/** Undefined unless the line is sure to start with a build. */
export function splitBuild(line: string): { readonly build: string; readonly test: string } | undefined {
  const links = [...line.matchAll(LINK)];
  const commands = links.map(([, command]) => command.trim());
  const isBuild = (command: string) => BUILDS.test(command) && !TEST_TARGET.test(command);
  const other = commands.findIndex((each) => !(isBuild(each) || SETS_STATE.test(each) || PREPARES.test(each)));
  const last = commands.slice(0, other < 0 ? undefined : other).findLastIndex(isBuild);
  if (last < 0) return undefined;
  const [building, rest] = [commands.slice(0, last + 1), line.slice(links[last].index + links[last][0].length).trim()];
  const state = building.filter((command) => SETS_STATE.test(command));
  return rest ? { build: building.join(" && "), test: [...state, rest].join(" && ") } : undefined;
}
