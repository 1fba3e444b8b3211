// Time that passes while this process is awake. Ctrl-Z, a sleeping machine and a clock that is set are none of it.
const BEAT_MS = 250;
/** A timer that is later than this was held up by more than a busy event loop. */
const ASLEEP_MS = 2000;
/** Smaller differences from the wall clock are not worth an event. */
const LEAST_JUMP_MS = 1000;

/** Like `setTimeout`, for any length of time awake. Gives the call that cancels it. */
export function setAwakeTimeout(expire: () => void, ms: number): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number) => {
    const beat = left > 0 ? Math.min(left, BEAT_MS) : BEAT_MS;
    const began = performance.now();
    timer = setTimeout(() => {
      const elapsed = performance.now() - began;
      // After a late beat, what ended meanwhile gets one more to be heard.
      if (left > 0 && elapsed > beat + BEAT_MS) wait(left - (elapsed > ASLEEP_MS ? beat : elapsed));
      else if (elapsed < left) wait(left - elapsed);
      else expire();
    }, beat);
  };
  wait(ms);
  return () => clearTimeout(timer);
}

/** Keeps track of how far the wall clock has moved apart from the time awake. */
export class ClockWatch {
  private wall = Date.now();
  private steady = performance.now();
  private drift = 0;
  private readonly timer = setInterval(() => this.beat(), BEAT_MS).unref();

  /** The milliseconds since the last jump that was taken: negative if the clock went back, and mostly 0. */
  takeJump(): number {
    this.beat();
    const jump = Math.abs(this.drift) < LEAST_JUMP_MS ? 0 : Math.round(this.drift);
    this.drift -= jump;
    return jump;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private beat(): void {
    const [wall, steady] = [Date.now(), performance.now()];
    const elapsed = steady - this.steady;
    this.drift += wall - this.wall - (elapsed > ASLEEP_MS ? 0 : elapsed);
    [this.wall, this.steady] = [wall, steady];
  }
}
