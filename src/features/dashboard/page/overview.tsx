// All runs: those that wait for a person, how each workflow does, and the list.
import { count, dollars, number, percent } from "../../../base/text/amounts.js";
import type { Overview, RunRow, RunStatus, VersionRow } from "../model.js";
import { boot, useNow, useOverview } from "./data.js";
import { compact, moment, orUnknown, seconds } from "./format.js";
import { Empty, Frame } from "./frame.js";
import { amend, hrefOf, type Route } from "./route.js";
import { Badge, Icon } from "./status.js";
import { matches, Search, usePaged, When } from "./widgets.js";

const STATUSES: RunStatus[] = ["running", "paused", "escalated", "success", "failed", "aborted"];
const CLOCK_MS = 30_000;

export function OverviewPage({ route }: { route: Route }) {
  const loaded = useOverview();
  const { value: overview, error } = loaded;
  const isAtWork = overview?.runs.some(({ clockedAt }) => clockedAt !== undefined);
  const now = useNow(loaded.offline ? undefined : isAtWork ? 1000 : CLOCK_MS);
  const waiting = overview?.runs.filter(({ waits }) => waits.length > 0) ?? [];
  const title = `${waiting.length > 0 ? `(${waiting.length}) ` : ""}${overview?.project ?? "Runs"}`;
  return (
    <Frame title={title} loaded={loaded}>
      {!overview ? (
        <Empty title={error ?? "Loading…"} />
      ) : overview.total === 0 ? (
        <Empty title="No runs yet">
          <p>
            Start one with <code>baton run &lt;workflow&gt;</code>, or fetch others' with <code>baton sync</code>.
          </p>
        </Empty>
      ) : (
        <>
          <h1>
            {overview.project} <span class="soft">{count(overview.total, "run")}</span>
          </h1>
          {waiting.length > 0 && <Waiting runs={waiting} />}
          {overview.versions.length > 0 && <Versions rows={overview.versions} route={route} />}
          <Runs overview={overview} route={route} now={now} />
        </>
      )}
    </Frame>
  );
}

/** The nearest deadline first, then the longest wait. */
function Waiting({ runs }: { runs: RunRow[] }) {
  const deadlineOf = ({ waits }: RunRow) => Math.min(...waits.map(({ deadline = Infinity }) => deadline));
  const { shown, more } = usePaged(
    runs.toSorted((a, b) => deadlineOf(a) - deadlineOf(b) || a.updated - b.updated),
    9,
  );
  return (
    <section aria-labelledby="waiting">
      <h2 id="waiting">
        Waiting for a person <span class="soft">{number(runs.length)}</span>
      </h2>
      <div class="cards">
        {shown.map((run) => (
          <a key={run.name} class={`card waiting is-${run.status}`} href={hrefOf({ run: run.name })}>
            <strong>
              <Icon status={run.status} /> {run.waits[0]?.headline}
              {run.waits.length > 1 && `, and ${run.waits.length - 1} more`}
            </strong>
            <span class="clip">
              {run.workflow} <span class="mono soft">{run.id}</span>{" "}
              {run.rehearsal && <span class="tag">rehearsal</span>}
            </span>
            <span class="soft clip">
              <When at={run.updated} />
              {deadlineOf(run) < Infinity && ` · until ${moment(deadlineOf(run))}`}
              {run.about && ` · ${run.about}`}
            </span>
          </a>
        ))}
      </div>
      {more}
    </section>
  );
}

function Versions({ rows, route }: { rows: VersionRow[]; route: Route }) {
  const { shown, more } = usePaged(
    rows.filter(({ workflow }) => workflow === (route.workflow ?? workflow)),
    8,
  );
  const mean = (row: VersionRow, amount: number | null, format: (amount: number) => string) =>
    row.success_rate === null ? "–" : orUnknown(amount, format);
  return (
    <section aria-labelledby="workflows">
      <h2 id="workflows">
        Workflows <span class="soft">means of the runs that ended, without rehearsals</span>
      </h2>
      <table class="versions">
        <thead>
          <tr>
            <th>Workflow</th>
            <th class="wide">Latest runs</th>
            <th class="amount">Runs</th>
            <th class="amount">Success</th>
            <th class="amount">Time</th>
            <th class="amount">Tokens</th>
            <th class="amount">Cost</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={`${row.workflow}/${row.version}`}>
              <td>
                <a class="name" href={hrefOf({ ...route, workflow: row.workflow, version: row.version })}>
                  {row.workflow} {row.version && <span class="tag">{row.version}</span>}
                </a>
              </td>
              <td class="wide recent">
                {row.recent.map((status, index) => (
                  <Icon key={index} status={status} />
                ))}
              </td>
              <td class="amount">{number(row.runs)}</td>
              <td class="amount">{mean(row, row.success_rate, percent)}</td>
              <td class="amount">{mean(row, row.seconds, seconds)}</td>
              <td class="amount">{mean(row, row.tokens, compact)}</td>
              <td class="amount">{mean(row, row.cost, dollars)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

function Runs({ overview: { runs, total }, route, now }: { overview: Overview; route: Route; now: number }) {
  const { q = "", status, workflow, version } = route;
  const words = (run: RunRow) =>
    [run.name, run.version, run.by, run.trigger, run.about, run.failed, run.rehearsal ? "rehearsal" : ""].join(" ");
  const ofWorkflow = runs.filter((run) => run.workflow === (workflow ?? run.workflow));
  const versions = [...new Set([...ofWorkflow.map((run) => run.version), version])].filter(Boolean);
  const found = ofWorkflow.filter((run) => run.version === (version ?? run.version) && matches(q, words(run)));
  const withStatus = (wanted: string | undefined) => found.filter((run) => run.status === (wanted ?? run.status));
  const { shown, more } = usePaged(withStatus(status), 50);
  const choices = STATUSES.filter((one) => one === status || withStatus(one).length > 0);
  return (
    <section aria-labelledby="runs">
      <h2 id="runs">Runs</h2>
      <div class="toolbar">
        <Search label="Search runs" value={q} onChange={(text) => amend({ q: text })} />
        <select
          aria-label="Workflow"
          value={workflow ?? ""}
          onChange={(event) => amend({ workflow: event.currentTarget.value, version: undefined })}
        >
          <option value="">All workflows</option>
          {[...new Set(runs.map((run) => run.workflow))].sort().map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {versions.length > 0 && (
          <select
            aria-label="Version"
            value={version ?? ""}
            onChange={(event) => amend({ version: event.currentTarget.value })}
          >
            <option value="">All versions</option>
            {versions.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        {[undefined, ...choices].map((one) => (
          <button key={one ?? "all"} type="button" aria-pressed={one === status} onClick={() => amend({ status: one })}>
            {one && <Icon status={one} silent />}
            {one ?? "all"} <span class="soft">{number(withStatus(one).length)}</span>
          </button>
        ))}
      </div>
      <table class="runs">
        <thead>
          <tr>
            <th>Status</th>
            <th>Run</th>
            <th class="wide">Inputs</th>
            <th class="wide">By</th>
            <th class="amount">Started</th>
            <th class="amount wide">Time</th>
            <th class="amount wide">Tokens</th>
            <th class="amount wide">Cost</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((run) => (
            <RunLine key={run.name} run={run} now={now} />
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <p class="cut">No run fits these filters.</p>}
      {more}
      {runs.length < total && (
        <p class="cut">
          {number(runs.length)} of {count(total, "run")} are listed. <code>baton runs</code> has the rest.
        </p>
      )}
      {!boot.live && boot.embedded < runs.length && (
        <p class="cut">
          {count(boot.embedded, "run")} can be opened in this file. <code>baton dashboard --serve</code> opens any.
        </p>
      )}
    </section>
  );
}

function RunLine({ run, now }: { run: RunRow; now: number }) {
  const time = seconds(run.seconds + Math.max(0, now - (run.clockedAt ?? now)) / 1000);
  const spent = (name: "tokens" | "cost", format: (amount: number) => string) => {
    if (run.atLeast?.includes(name)) return `at least ${orUnknown(run[name], format)}`;
    return run[name] === 0 ? <span class="soft">–</span> : orUnknown(run[name], format);
  };
  return (
    <tr>
      <td>
        <Badge status={run.status} />
      </td>
      <td>
        <a class="name whole-row" href={hrefOf({ run: run.name })}>
          {run.workflow} <span class="mono soft">{run.id}</span>
        </a>{" "}
        {run.version && <span class="tag">{run.version}</span>} {run.rehearsal && <span class="tag">rehearsal</span>}
        {run.failed && run.failed.length > 0 && <span class="failed-at"> failed at {run.failed.join(", ")}</span>}
        <span class="narrow soft">
          {time}
          {run.calls > 0 && <> · {spent("tokens", compact)} tokens</>}
          {run.calls > 0 && run.cost !== null && <> · {spent("cost", dollars)}</>}
        </span>
      </td>
      <td class="wide soft about">{run.about}</td>
      <td class="wide">
        {run.by}{" "}
        {run.trigger !== "manual" && (
          <span class="tag">{run.forkOf ? `fork of ${run.forkOf.slice(-4)}` : run.trigger}</span>
        )}
      </td>
      <td class="amount">
        <When at={run.started} />
      </td>
      <td class="amount wide">{time}</td>
      <td class="amount wide">{spent("tokens", compact)}</td>
      <td class="amount wide">{spent("cost", dollars)}</td>
    </tr>
  );
}
