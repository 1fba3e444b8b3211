// Each open sandbox that can write has a note in the run's folder, in case Baton is killed before it closes.
import type { RunFolder } from "../journal/folder.js";
import type { Mount } from "./mounts.js";

export const NOTES = "sandboxes";

export interface Note {
  /** The sandbox's own, which holds its git folder. */
  folder: string;
  workspace: string;
  isShared: boolean;
  obeyed: string[];
  before: { head: string; branch?: string; refs: [string, string][] };
  branches: [string, string][];
  /** What git needs. */
  tools: { mounts: Mount[]; path?: string };
}

let noted = 0;

/** Call it before the step acts. Gives the call for when the sandbox has closed. */
export function noteSandbox(folder: RunFolder, note: Note): () => void {
  const name = `${NOTES}/${process.pid}-${++noted}`;
  folder.write(name, JSON.stringify(note));
  return () => folder.remove(name);
}
