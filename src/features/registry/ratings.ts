import type { Reaction } from "../../clients/github/reactions.js";

/** The reactions that rate a workflow, from one star to five. */
export const STARS = ["-1", "confused", "eyes", "+1", "heart"] as const;
export const INSTALLED = "rocket";
export const RATING_KEY = "👎 1, 😕 2, 👀 3, 👍 4, ❤️ 5";

export interface Tally {
  /** The mean, to two places. `null` until someone rates. */
  rating: number | null;
  ratings: number;
  installs: number;
}

export const NO_TALLY: Tally = { rating: null, ratings: 0, installs: 0 };

export function starsOf(content: string): number {
  return (STARS as readonly string[]).indexOf(content) + 1;
}

export function sameLogin(left: string, right: string | undefined): boolean {
  return left.toLowerCase() === right?.toLowerCase();
}

export function isAmong(login: string, logins: string[]): boolean {
  return logins.some((other) => sameLogin(login, other));
}

/** Counts each person once, by their latest rating. Owners, bots and deleted accounts don't count. */
export function tally(reactions: Reaction[], owners: string[]): Tally {
  const stars = new Map<string, number>();
  const installers = new Set<string>();
  const oldestFirst = reactions.toSorted(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || (a.id ?? 0) - (b.id ?? 0),
  );
  for (const { user, content } of oldestFirst) {
    if (!user || !isPerson(user) || isAmong(user.login, owners)) continue;
    if (content === INSTALLED) installers.add(user.login);
    else if (starsOf(content) > 0) stars.set(user.login, starsOf(content));
  }
  const total = [...stars.values()].reduce((sum, each) => sum + each, 0);
  const rating = stars.size === 0 ? null : Math.round((total * 100) / stars.size) / 100;
  return { rating, ratings: stars.size, installs: installers.size };
}

/** Both GitHub and Gitea also show a deleted account as "ghost". */
function isPerson({ login, type }: NonNullable<Reaction["user"]>): boolean {
  return type !== "Bot" && !login.endsWith("[bot]") && !sameLogin(login, "ghost");
}
