/** What a published version looks like: `2`, `1.10`, `v1.2.3`, `2.0.0-beta.1`. It also names a folder. */
export const VERSION_PATTERN = /^v?\d{1,15}(\.\d{1,15}){0,3}(-[0-9a-z]{1,20}(\.[0-9a-z]{1,20}){0,3})?$/;

/** Semantic version order, with missing numbers as zero: 1.9 < 1.10, 1.0 = 1.0.0, 2.0-beta < 2.0. */
export function compareVersions(left: string, right: string): number {
  const [a, b] = [split(left), split(right)];
  for (let index = 0; index < Math.max(a.numbers.length, b.numbers.length); index++) {
    const difference = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
    if (difference !== 0) return difference;
  }
  if (!a.prerelease || !b.prerelease) return Number(!a.prerelease) - Number(!b.prerelease);
  return a.prerelease.localeCompare(b.prerelease, "en", { numeric: true });
}

export function isPrerelease(version: string): boolean {
  return version.includes("-");
}

function split(version: string) {
  const [release = "", ...prerelease] = version.replace(/^v|\+.*/gi, "").split("-");
  return { numbers: release.split(".").map(Number), prerelease: prerelease.join("-") };
}
