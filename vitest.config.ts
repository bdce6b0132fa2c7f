import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    reporters: ['dot'],
    testTimeout: 60_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    chaiConfig: { truncateThreshold: 300 },
    setupFiles: ['test/support/seed.ts'],
    coverage: { include: ['src', 'commands'] },
  },
});
