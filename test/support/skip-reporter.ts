import type { Reporter, TestModule } from "vitest/node";

/** Ends a run by saying what was skipped and why, which Vitest's own summary only counts. */
export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        const result = test.result();
        if (result.state !== "skipped" || !result.note) continue;
        console.log(`Skipped "${test.fullName}" in ${module.relativeModuleId}: ${result.note}`);
      }
    }
  }
}
