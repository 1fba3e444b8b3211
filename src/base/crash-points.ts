// Named moments around each durable write. `BATON_CRASH_AT=name:n` kills the process the nth time that it passes one,
// which is how the tests show that a run survives a crash there.

export const CRASH_POINTS = [
  "before-log-write",
  "after-log-write",
  "after-file-write",
  "before-step-starts",
  "while-step-runs",
  "after-step-acts",
  "before-commit",
  "before-ref-moves",
  "after-ref-moves",
  "before-push",
  "after-push",
  "before-log-removal",
] as const;

const [chosen, nth = "1"] = process.env.BATON_CRASH_AT?.split(":") ?? [];
// A step that runs Baton must not inherit it.
delete process.env.BATON_CRASH_AT;
let passes = 0;

export function crashPoint(name: (typeof CRASH_POINTS)[number]): void {
  if (name === chosen && ++passes === Number(nth)) process.kill(process.pid, "SIGKILL");
}
