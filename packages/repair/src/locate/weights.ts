/** What each signal adds to a unit's score. `npm run locate:fit` prints the first two tables; docs/locate.md has the method. */

/** These choose the seeds that the edges spread from. */
export const WITHOUT_EDGES = {
  isAside: -3.5,
  isVendored: -2.5,
  isTopLevel: -2,
  isConstructor: -1,
  size: 0.5,
  branches: 2,
  documentation: -3.4,
  fileSize: -2,
  titleWords: 2.2,
  proseWords: 0.5,
  codeWords: 2.2,
  wordPairs: 0.6,
  identifiers: 0.3,
  passage: 1.4,
  classWords: 0.5,
  fileTitleWords: 2.2,
  fileWords: 1.5,
  filePairs: 1.2,
  nameInTitle: 0.6,
  nameInBody: 1.4,
  classNameInTitle: 1.6,
  pathInTitle: 1,
  pathInBody: 1.2,
  namedInTitle: 1.3,
  namedInProse: 0.6,
  namedInCode: 0.3,
  classInTitle: 0.8,
  classInBody: 1.2,
  fileNamed: 0.8,
  lineNamed: 1.6,
  message: 3.8,
  quote: 3.4,
  frame: 1,
  frameDepth: 1,
};

export const WITH_EDGES = {
  ...WITHOUT_EDGES,
  callee: 0.6,
  nearCallee: 1.5,
  caller: 0.3,
  override: 0.3,
  calledByLikeTest: 0.7,
  calledBySnippet: 0.4,
  downstream: 1.7,
  upstream: 0.3,
  usesConstant: 1.1,
  feedsFailure: 0.5,
};

/**
 * Reports with known fixes have no test runs, so the rest is not fitted. A fault that fails a test is in code that the test
 * ran, which outweighs any words; and a test is seldom what is to be mended.
 */
export const WEIGHTS = {
  ...WITH_EDGES,
  isTest: -20,
  ranByFailing: 6,
  spectrum: 6,
  failureFrame: 1.5,
  calledByFailing: 1.5,
  feedsAssertion: 1.5,
};
