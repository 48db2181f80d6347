import { defineConfig } from "vitest/config";

/** These may use dist/, which is built first. All other tests run on the sources. */
const USING_DIST = ["test/**/*.test.ts", "packages/cli/**/*.test.ts"];

export default defineConfig({
  test: {
    // Only there to end a hang: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    globalSetup: "test/support/scratch-cache.ts",
    reporters: ["default", "./test/support/skip-reporter.ts"],
    projects: [
      {
        extends: true,
        test: {
          name: "source",
          include: ["packages/**/*.test.ts", "scripts/**/*.test.ts"],
          exclude: [...USING_DIST, "**/node_modules"],
        },
      },
      { extends: true, test: { name: "built", include: USING_DIST, globalSetup: "test/support/build-dist.ts" } },
    ],
  },
});
