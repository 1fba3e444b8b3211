// What the run changed, against the commit that it began on; or what one of its steps did.
import { useMemo, useState } from "preact/hooks";
import { count, number } from "../../../base/text/amounts.js";
import type { ChangesView, FileView, Patch } from "../model.js";
import { boot, LEFT_OUT, served, useChanges } from "./data.js";
import { linesIn } from "./patch.js";
import { useServed } from "./requests.js";
import { amend } from "./route.js";
import { Unloaded } from "./text.js";
import { labelOf, lineageOf, useScene } from "./tree.js";
import { Scroller, usePaged } from "./widgets.js";

/** With more files than this all start folded, and so does one with more changed lines. */
const MOST_OPEN = 10;
const LONGEST_OPEN = 500;
const MARKS = { added: "new", deleted: "deleted", renamed: "renamed", modified: undefined };
const MODES: Record<string, string> = { 100644: "file", 100755: "executable", 120000: "link", 160000: "submodule" };

export function Changes() {
  const { run, spots, route } = useScene();
  const loaded = useChanges(run, route.of);
  const changing = [...spots.values()].filter(({ step, body }) => !body && step.changedFiles);
  const nameOf = (key: string) =>
    lineageOf(spots.get(key))
      .filter(({ body }) => !body || body.round !== undefined)
      .map(labelOf)
      .join(" › ");
  const against = route.of ? `by ${nameOf(route.of)}` : `against ${run.base.commit.slice(0, 8)}`;
  return (
    <>
      {changing.length > 0 && (
        <div class="toolbar">
          <select
            aria-label="Whose changes"
            value={route.of ?? ""}
            onChange={(event) => amend({ of: event.currentTarget.value })}
          >
            <option value="">The whole run</option>
            {changing.map(({ key }) => (
              <option key={key} value={key}>
                {nameOf(key)}
              </option>
            ))}
          </select>
        </div>
      )}
      {loaded.value ? <Files changes={loaded.value} name={run.name} against={against} /> : <Unloaded loaded={loaded} />}
    </>
  );
}

/** `name` is the run whose secrets are masked in the patches. */
export function Files({ changes, name, against }: { changes: ChangesView; name: string; against: string }) {
  const { files, notes, range, recorded } = changes;
  const { shown, more } = usePaged(files, 200);
  const sum = (side: "added" | "removed") => files.reduce((total, file) => total + (file[side] ?? 0), 0);
  return (
    <>
      {!recorded && (
        <p class="soft caption">
          {files.length === 0 ? "No file has changed " : `${count(files.length, "file")}, `}
          {files.length > 0 && <Counts added={sum("added")} removed={sum("removed")} />} {against}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="remark-box is-paused">
          {note}
        </p>
      ))}
      {recorded && (
        <div class="card file">
          <Scroller class="text whole">
            <pre>{recorded.text}</pre>
          </Scroller>
          {recorded.cut && <p class="cut">The rest of this diff is cut.</p>}
        </div>
      )}
      {shown.map((file) => (
        <File
          key={file.name}
          file={file}
          url={served("patch", { name, ...range, paths: JSON.stringify(file.paths) })}
          folded={files.length > MOST_OPEN || (file.added ?? 0) + (file.removed ?? 0) > LONGEST_OPEN}
        />
      ))}
      {more}
    </>
  );
}

function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="counts">
      <b class="is-success">+{number(added)}</b> <b class="is-failed">−{number(removed)}</b>
    </span>
  );
}

function File({ file, url, folded }: { file: FileView; url: string | undefined; folded: boolean }) {
  const { name, was, status, added, removed, modes } = file;
  const [isOpen, setOpen] = useState(!folded);
  const hasLines = Boolean(added || removed);
  const marks = [MARKS[status], added === null && "binary", modes?.map((mode) => MODES[mode] ?? mode).join(" → ")];
  const heading = (
    <>
      <span class="mono">
        {was && `${was} → `}
        {name}
      </span>{" "}
      {marks.map(
        (mark) =>
          mark && (
            <span key={mark} class="tag">
              {mark}
            </span>
          ),
      )}{" "}
      {hasLines && <Counts added={added ?? 0} removed={removed ?? 0} />}
    </>
  );
  if (!hasLines) return <p class="card file plain">{heading}</p>;
  return (
    <details class="card file" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{heading}</summary>
      {isOpen && <Lines url={url} kept={file.patch} />}
    </details>
  );
}

function Lines({ url, kept }: { url: string | undefined; kept: Patch | undefined }) {
  const { run } = useScene();
  const fetched = useServed<Patch>(url);
  const patch = fetched.value ?? kept;
  const lines = useMemo(() => linesIn(patch?.text ?? ""), [patch]);
  const { shown, more } = usePaged(lines, 1000);
  if (!patch) return <Unloaded loaded={boot.live ? fetched : { error: LEFT_OUT }} />;
  return (
    <>
      {lines.length > 0 && (
        <Scroller class="patch">
          {shown.map((line, index) => (
            <div key={index} class={line.kind} data-number={line.number}>
              {line.text}
            </div>
          ))}
        </Scroller>
      )}
      {more}
      {(patch.cut || lines.length === 0) && (
        <p class="cut">
          {patch.cut ? "The rest of this file's diff is cut" : "This file is too large to show"}. To see it all, take
          the run's work with <code>baton apply {run.id}</code>
        </p>
      )}
    </>
  );
}
