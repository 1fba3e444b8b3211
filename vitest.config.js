import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The limits only catch a hang: no test asserts on time.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // A test often waits for a process or the disk, so one more worker than cores keeps them busy.
    maxWorkers: availableParallelism() + 1,
    reporters: ["default", "./test/support/skipped-reporter.js"],
    projects: [
      {
        test: {
          name: "core",
          include: ["test/**/*.test.ts"],
          exclude: ["test/tools/**", "test/live/**"],
          // No test mocks a module, so files can share a worker, with its loaded modules and its reused processes.
          isolate: false,
          setupFiles: ["test/support/forget-machine.ts"],
          ...limits,
        },
      },
      { test: { name: "tools", include: ["test/tools/**/*.test.ts"], ...limits } },
      { test: { name: "live", include: ["test/live/**/*.test.ts"], ...limits } },
    ],
  },
});
