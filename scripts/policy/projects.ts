/** The projects in which faults are seeded. Each has about 200 quick tests, since every fault needs a traced run. */
import { type Project, projectsNamed } from "../accuracy/projects.ts";

const SAMPLES: Readonly<Record<string, Partial<Project>>> = {
  tinydb: {},
  arrow: { share: 0.12 },
  // Its other tests import large libraries.
  jsonpickle: {
    share: 0.7,
    pytest: ["jsonpickle", "object", "datetime", "util", "handler", "stdlib"].map((name) => `tests/${name}_test.py`),
  },
};

export const PROJECTS = projectsNamed(Object.keys(SAMPLES)).map((project) => ({
  ...project,
  ...SAMPLES[project.name],
}));
export const FAULTS_PER_PROJECT = 80;
