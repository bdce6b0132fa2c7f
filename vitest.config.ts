import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Many tests wait for a process or a socket, so no core is left idle, as it would be by default.
    maxWorkers: '100%',
    reporters: ['dot'],
    testTimeout: 60_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    chaiConfig: { truncateThreshold: 300 },
    setupFiles: ['test/support/seed.ts'],
    coverage: { include: ['src', 'commands'] },
  },
});
