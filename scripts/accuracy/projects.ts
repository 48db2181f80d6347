/** The projects whose tests are traced, and which of their tests. Nothing here reaches the build of a graph. */

export interface Project {
  /** As in the corpus. */
  readonly name: string;
  /** The folder from which its package is imported. */
  readonly sources: string;
  /** What pytest is given: where the tests are, and what must not even be collected. */
  readonly pytest: readonly string[];
  /** The share of its tests in the seeded sample. */
  readonly share: number;
  /** Patterns of the ids of tests that need more than the suite's own servers, beside those that are marked so. */
  readonly leftOut: readonly string[];
  /** The folders of its wheel whose compiled files the sources need. */
  readonly compiled?: readonly string[];
}

export const SEED = 1;

const named = (...tests: string[]): string[] => tests.map((test) => `::${test}(\\[|$)`);
const DEFAULTS = { sources: ".", pytest: ["tests"], share: 1, leftOut: [] };

const PROJECTS: readonly Project[] = [
  { ...DEFAULTS, name: "jsonpickle" },
  { ...DEFAULTS, name: "arrow" },
  { ...DEFAULTS, name: "flashtext", pytest: ["test"] },
  {
    ...DEFAULTS,
    name: "requests",
    sources: "src",
    leftOut: [
      // Public names and unroutable addresses.
      ...named("test_errors", "test_proxy_error", "test_connect_timeout", "test_total_timeout_connect"),
      // Ports on which nothing of the suite listens.
      "::test_respect_proxy_env_",
      ...named("test_server_closes"),
    ],
  },
  {
    ...DEFAULTS,
    name: "poetry",
    sources: "src",
    share: 0.2,
    // These run pip or a build backend in a process of its own, or download interpreters.
    leftOut: [
      "^tests/inspection/test_info\\.py",
      "^tests/installation/test_(chef|executor)\\.py",
      "^tests/utils/test_(pip|isolated_build)\\.py",
      "^tests/utils/env/python/test_python_installer\\.py",
      "^tests/console/commands/(test_build|python/test_python_install)\\.py",
    ],
  },
  {
    name: "pillow",
    sources: "src",
    pytest: ["Tests"],
    share: 0.4,
    // These talk to the desktop: its display, its clipboard and its viewers.
    leftOut: ["^Tests/test_image(grab|show|tk|qt)\\.py"],
    compiled: ["PIL", "pillow.libs"],
  },
  { ...DEFAULTS, name: "qrcode", pytest: ["qrcode/tests"] },
  { ...DEFAULTS, name: "tinydb" },
  {
    name: "urllib3",
    sources: "src",
    pytest: ["test", "--ignore=test/contrib/emscripten"],
    share: 1,
    leftOut: [
      // Unroutable addresses.
      ...named("test_connect_timeout", "test_total_applies_connect", "test_create_connection_timeout"),
      ...named("test_http2_probe_no_result_in_connect_error", "test_http2_probe_blocked_per_thread"),
      ...named("test_source_address_error"),
      // Names that are meant not to resolve.
      ...named("test_bad_connect", "test_dns_error", "test_disabled_retry", "test_dnsresolver_expected_error"),
      ...named("test_connection_refused", "test_proxy_conn_fail_from_dns"),
      // Ports on which nothing of the suite listens.
      ...named("test_proxy_connect_retry", "test_connection_error_retries", "test_connection_failure"),
    ],
  },
  // It aims at a port on which nothing of the suite listens.
  { ...DEFAULTS, name: "httpx", leftOut: named("test_httpcore_exception_mapping") },
];

/** The projects with those names, or all of them if there are no names. */
export function projectsNamed(names: readonly string[]): readonly Project[] {
  if (names.length === 0) return PROJECTS;
  return [...new Set(names.map((name) => name.toLowerCase()))].map((name) => {
    const project = PROJECTS.find((candidate) => candidate.name === name);
    if (!project) throw new Error(`${name} is not measured: ${PROJECTS.map((known) => known.name).join(", ")}`);
    return project;
  });
}
