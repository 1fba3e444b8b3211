// The parts of the operating system that every sandbox reads.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { type Mount, readOnly } from "./mounts.js";

/** Never /run, /var or /tmp: a socket accepts connections even under a read-only mount. */
export const SYSTEM_FOLDERS = [
  ...["/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/snap"],
  ...["/var/cache/fontconfig", "/sys/devices/system/cpu", "/sys/fs/cgroup"],
];

let known: Mount[] | undefined;

export function systemMounts(): Mount[] {
  known ??= [
    ...SYSTEM_FOLDERS.flatMap((path): Mount | [] => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return [];
      return stats.isSymbolicLink() ? { kind: "link", path, target: readlinkSync(path) } : readOnly(path);
    }),
    // With no capability left, root is still the owner of these.
    ...(process.getuid?.() === 0 ? [readOnly("/proc/sys"), ...hidePrivateFiles("/etc")] : []),
  ];
  return known;
}

/** Covers whatever an ordinary user could not read in a folder, such as /etc/shadow and a server's keys. */
export function hidePrivateFiles(folder: string): Mount[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): Mount | Mount[] => {
    if (entry.isSymbolicLink()) return [];
    const path = join(folder, entry.name);
    const isPublic = ((lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0o4) & 0o4) !== 0;
    if (entry.isDirectory()) return isPublic ? hidePrivateFiles(path) : { kind: "empty", path };
    return isPublic ? [] : readOnly(path, "/dev/null");
  });
}
