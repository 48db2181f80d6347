/** Tells the folders that hold no source of the project. */

const TOOL_FOLDERS = new Set([
  ".git",
  ".hg",
  ".svn",
  ".bzr",
  ".jj",
  "node_modules",
  "site-packages",
  "dist-packages",
  "__pypackages__",
  "__pycache__",
  ".cache",
  ".eggs",
  ".hypothesis",
  ".ipynb_checkpoints",
  ".mypy_cache",
  ".nox",
  ".pytest_cache",
  ".pytype",
  ".ruff_cache",
  ".tox",
]);

/** Entries that only a virtual environment or a cache has. */
const MARKERS = new Set(["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"]);

const BUILD_FOLDERS = new Set(["build", "_build", "dist"]);
const SETUPTOOLS_OUTPUT = /^(lib|(lib|bdist|temp)\..+-.+)$/;

export function isToolFolder(name: string): boolean {
  return TOOL_FOLDERS.has(name) || /\.(egg-info|dist-info)$/.test(name);
}

export function isEnvironmentOrCache(entries: readonly string[]): boolean {
  return entries.some((entry) => MARKERS.has(entry));
}

export function isPackage(entries: readonly string[]): boolean {
  return entries.includes("__init__.py") || entries.includes("__init__.pyi");
}

/** `amongSources` says that the folder lies in a package or under `src`, where it needs no `__init__.py` to be one. */
export function isBuildOutput(name: string, entries: readonly string[], amongSources: boolean): boolean {
  if (!BUILD_FOLDERS.has(name) || isPackage(entries)) return false;
  return !amongSources || entries.some((entry) => SETUPTOOLS_OUTPUT.test(entry));
}
