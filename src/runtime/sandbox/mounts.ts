// What a sandbox has in its file system, as data. Nothing else of the machine is there.
import { isInside } from "../../base/paths.js";

export type Mount =
  /** `source` is the place outside, where that is not `path` itself. */
  | { kind: "read" | "write"; path: string; source?: string }
  /** Writable, and every write is thrown away. */
  | { kind: "overlay"; path: string; source?: string }
  | { kind: "empty"; path: string }
  | { kind: "link"; path: string; target: string };

export function readOnly(path: string, source?: string): Mount {
  return { kind: "read", path, source };
}

export function writable(path: string, source?: string): Mount {
  return { kind: "write", path, source };
}

/** Those of `paths` that lie in no other of them, and in none of `covered`. */
export function outermost(paths: string[], covered: string[] = []): string[] {
  const kept: string[] = [];
  for (const path of paths.toSorted((a, b) => a.length - b.length)) {
    if (![...covered, ...kept].some((folder) => isInside(path, folder))) kept.push(path);
  }
  return kept;
}

/** Bubblewrap's arguments. A mount hides what was mounted below it before, so the outer ones go first. */
export function mountArguments(mounts: Mount[]): string[] {
  const depth = ({ path }: Mount) => path.split("/").length;
  return mounts.toSorted((a, b) => depth(a) - depth(b)).flatMap(argumentsOf);
}

function argumentsOf(mount: Mount): string[] {
  switch (mount.kind) {
    case "read":
      return ["--ro-bind-try", mount.source ?? mount.path, mount.path];
    case "write":
      return ["--bind-try", mount.source ?? mount.path, mount.path];
    case "overlay":
      return ["--overlay-src", mount.source ?? mount.path, "--tmp-overlay", mount.path];
    case "empty":
      return ["--tmpfs", mount.path];
    case "link":
      return ["--symlink", mount.target, mount.path];
  }
}
