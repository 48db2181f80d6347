/** What a file is to its project, as far as its path tells. */
export type Standing = "source" | "test" | "aside" | "vendored";

const TEST_NAME = /(?:^|\/)(?:test_[^/]*|unittest_[^/]*|[^/]*_tests?|tests|conftest)\.\w+$/i;
/** Deeper down, `test` and `testing` are usually the helpers that a library offers to its users. */
const TEST_FOLDER = /^(?:test|testing)\/|(?:^|\/)(?:tests|testdata|test_data)\//i;
const ASIDE =
  /^(?:docs?|examples?|samples?|tutorials?|galleries|scripts|tools|bin|ci|\.\w+|\w*bench\w*)\/|^(?:setup|versioneer|noxfile|tasks)\.py$/i;
const VENDORED = /(?:^|\/)(?:_?vendor(?:ed)?|third_?party|c?externs?|externals?|site-packages)\/|^[^/]+\/packages\//i;

export function standingOf(path: string): Standing {
  if (TEST_NAME.test(path) || TEST_FOLDER.test(path)) return "test";
  if (VENDORED.test(path)) return "vendored";
  return ASIDE.test(path) ? "aside" : "source";
}

export const isTestFile = (path: string): boolean => standingOf(path) === "test";
