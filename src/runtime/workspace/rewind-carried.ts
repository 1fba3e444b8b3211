// Takes what reopened steps wrote out of `{{run_dir}}` and `{{memory}}`, or a step that appends would do so twice.
import type { CarriedFile } from "../../engine/events.js";
import type { StepAttempt } from "../../engine/state.js";
import type { Run } from "../journal/run.js";
import { CARRIED, carriedFiles, NAMES } from "./carried.js";
import { named } from "./files.js";

/** A file that other steps may have written since, or at the same time, stays as it is, with a notice. */
export function rewindCarried(run: Run, takenBack: StepAttempt[], onNotice?: (text: string) => void): void {
  const names = new Set(takenBack.map(({ instance, attempt }) => `${instance.key} ${attempt.number}`));
  const isTakenBack = ({ key, attempt }: { key: string; attempt: number }) => names.has(`${key} ${attempt}`);
  const changes = [...run.state.carried];
  for (const kind of CARRIED) {
    const byPath = (count: number) =>
      new Map(carriedFiles(run, kind, changes.slice(0, count)).map((file) => [file.path, file]));
    const now = byPath(changes.length);
    const restored = new Map<string, CarriedFile>();
    const kept = new Set<string>();
    for (const [index, { by, [kind]: files = [] }] of [...changes.entries()].reverse()) {
      if (files.length === 0 || !by.some(isTakenBack)) continue;
      const before = byPath(index);
      for (const { path, content, withheld } of files) {
        const [current, earlier] = [restored.get(path) ?? now.get(path), before.get(path) ?? { path }];
        const isAsLeft = current?.content?.file === content?.file && current?.withheld === withheld;
        if (isAsLeft && by.every(isTakenBack) && !earlier.withheld) restored.set(path, earlier);
        else kept.add(path);
      }
    }
    if (restored.size > 0) run.record({ type: "carried", [kind]: [...restored.values()] });
    if (kept.size > 0)
      onNotice?.(
        `Note: other steps may have written ${named([...kept])} in ${NAMES[kind]} too, so that is not taken back.`,
      );
  }
}
