import { codeOf } from "./errors.js";

/** For files that others make and remove at any moment. Gives nothing if one is gone, or a folder is no longer empty. */
export function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTEMPTY") return undefined;
    throw error;
  }
}
