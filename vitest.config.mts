import { defineConfig } from "vitest/config";

const onLab = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    maxConcurrency: 2,
    tags: [{ name: "thorough", description: "Left out of CI, which has 35 minutes." }],
    projects: [
      {
        extends: true,
        test: {
          name: "sequences",
          include: ["test/lifecycle/*.long.test.ts"],
          globalSetup: "test/lab/setup-e2e.ts",
          ...onLab,
        },
      },
      {
        extends: true,
        test: { name: "faults", include: ["test/faults/*.long.test.ts"], globalSetup: "test/lab/setup.ts", ...onLab },
      },
      {
        extends: true,
        test: { name: "model", include: ["test/**/model.long.test.ts"], globalSetup: "test/lab/setup.ts", ...onLab },
      },
      {
        extends: true,
        test: { name: "outside", include: ["test/**/*.outside.test.ts"], ...onLab, testTimeout: 600_000 },
      },
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.{lab,e2e,long,outside}.test.ts"],
          isolate: false,
          testTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: "integration",
          include: ["test/**/*.lab.test.ts"],
          globalSetup: "test/lab/setup.ts",
          ...onLab,
        },
      },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["test/**/*.e2e.test.ts"],
          globalSetup: "test/lab/setup-e2e.ts",
          ...onLab,
          testTimeout: 600_000,
        },
      },
    ],
  },
});
