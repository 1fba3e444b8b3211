// What the run changed in its workspace, against the commit that it began on.
import { useMemo, useState } from "preact/hooks";
import { count, number } from "../../../base/text/amounts.js";
import type { Change } from "../model.js";
import { Unloaded, useText } from "./text.js";
import { useScene } from "./tree.js";
import { Scroller, usePaged } from "./widgets.js";

/** More files than this start folded. */
const MOST_OPEN = 10;

interface Line {
  kind: "added" | "removed" | "same" | "note";
  text: string;
  /** In the new file; for a removed line, in the old. */
  number?: number;
}

interface FileDiff {
  name: string;
  lines: Line[];
}

export function Changes() {
  return (
    <>
      {useScene().run.changes.map((change, index) => (
        <Diff key={index} change={change} />
      ))}
    </>
  );
}

function Diff({ change: { diff, job, branch, leftBehind, withheld } }: { change: Change }) {
  const { run } = useScene();
  const { value, error } = useText(diff);
  const files = useMemo(() => [value?.head, value?.tail].flatMap((part) => filesIn(part ?? "")), [value]);
  const { shown, more } = usePaged(files, 100);
  return (
    <>
      <p class="soft caption">
        {value && `${count(files.length, "file")}, `}against <span class="mono">{run.base.commit.slice(0, 8)}</span>
        {branch && `, on ${branch}`}
        {job && `, as job ${job} left them`}
      </p>
      {!value && <Unloaded error={error} />}
      {value?.omitted !== undefined && (
        <p class="cut">{count(value.omitted, "character")} are cut from the middle of this diff.</p>
      )}
      {withheld && <p class="cut">This workspace cannot travel: {withheld}.</p>}
      {shown.map((file, index) => (
        <File key={index} file={file} folded={files.length > MOST_OPEN} />
      ))}
      {more}
      {leftBehind.length > 0 && <p class="cut">Ignored by git, and not in the diff: {leftBehind.join(", ")}</p>}
    </>
  );
}

function File({ file: { name, lines }, folded }: { file: FileDiff; folded: boolean }) {
  const [isOpen, setOpen] = useState(!folded);
  const { shown, more } = usePaged(isOpen ? lines : [], 1000);
  const total = (kind: Line["kind"]) => number(lines.filter((line) => line.kind === kind).length);
  return (
    <details class="card file" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="mono">{name}</span> <b class="is-success">+{total("added")}</b>{" "}
        <b class="is-failed">−{total("removed")}</b>
      </summary>
      <Scroller class="patch">
        {shown.map((line, index) => (
          <div key={index} class={line.kind} data-number={line.number}>
            {line.text}
          </div>
        ))}
      </Scroller>
      {more}
    </details>
  );
}

/** Reads git's patch format. What comes before the first file, git's own summary, is dropped. */
function filesIn(patch: string): FileDiff[] {
  const files = patch.split(/(?:^|\n)diff --git /).slice(1);
  return files.map((file) => {
    const [names = "", ...rest] = file.replace(/\n$/, "").split("\n");
    const lines: Line[] = [];
    let next: { old: number; new: number } | undefined;
    for (const text of rest) {
      const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
      if (hunk) next = { old: Number(hunk[1]), new: Number(hunk[2]) };
      if (!next && /^(index|---|\+\+\+) /.test(text)) continue;
      if (!next || !/^[-+ ]/.test(text)) lines.push({ kind: "note", text });
      else if (text.startsWith("-")) lines.push({ kind: "removed", text, number: next.old++ });
      else if (text.startsWith("+")) lines.push({ kind: "added", text, number: next.new++ });
      else {
        lines.push({ kind: "same", text, number: next.new++ });
        next.old++;
      }
    }
    // Both names are the same but for a rename, so the second starts at the middle.
    const renamed = rest.find((text) => text.startsWith("rename to "))?.slice("rename to ".length);
    return { name: renamed ?? names.slice((names.length + 1) / 2).replace(/^("?)b\//, "$1"), lines };
  });
}
