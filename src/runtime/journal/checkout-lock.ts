// One run at a time acts in a checkout, whatever its workflow.
import { createHash } from "node:crypto";
import { join, relative } from "node:path";
import { nextCommand, UserError } from "../../base/errors.js";
import { holderOf } from "../../base/lock.js";
import type { RunEnvironment } from "./run.js";
import { acquire, Held } from "./run-lock.js";

export interface CheckoutClaim {
  /** The checkout that the command was given in, unless given. */
  folder?: string;
  /** Waits for the holder, instead of refusing. */
  onQueued?(holder: string): void;
  /** What to do about a refusal. */
  hint?: string;
}

/** `name` is a run's id. A run that a step of the holder starts is let in, and so is one that its steps start. */
export async function withCheckout<T>(
  { repo, env }: RunEnvironment,
  name: string,
  work: () => Promise<T>,
  { folder = repo.root, onQueued, hint = "Try again when it has ended." }: CheckoutClaim = {},
): Promise<T> {
  const key = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);
  const lock = join(repo.commonDir, "baton", "checkouts", key(relative(repo.commonDir, folder)));
  const guestLock = (guest: string) => `${lock}-${key(guest)}`;
  const outer = env.BATON_RUN;
  const isGuest =
    outer !== undefined && outer !== name && (holderOf(lock)?.note === outer || holderOf(guestLock(outer)));
  const { release } = await acquire(isGuest ? guestLock(name) : lock, name, ({ note, pid }) => {
    if (note === name)
      throw new Held(`run ${name} is being run by process ${pid}`, nextCommand("Follow it", "status", name), true);
    const holder = `run ${note} (process ${pid})`;
    if (!onQueued) throw new UserError(`another run is acting in this checkout: ${holder}`, hint);
    onQueued(holder);
  });
  try {
    return await work();
  } finally {
    release();
  }
}
