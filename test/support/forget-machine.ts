// Runs before each core test file, so that code which a test calls directly sees nothing of this machine's settings.
const KEPT = /^(PATH|TMPDIR|NODE_ENV|VITEST\w*|BATON_TEST_BUNDLES|BATON_SEEDS)$/;

for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: "/nonexistent", LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1" });
