// One run: its heading, what it needs of a person, views of its steps and files, and a panel for the one selected.
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { RunView } from "../model.js";
import { Budgets } from "./budgets.js";
import { Calls } from "./calls.js";
import { Changes } from "./changes.js";
import { Compare } from "./compare.js";
import { boot, useNow, useRelatives, useRun } from "./data.js";
import { AbortControl } from "./decide.js";
import { Empty, Frame } from "./frame.js";
import { Graph } from "./graph.js";
import { useKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { Rounds } from "./rounds.js";
import { amend, hrefOf, type Route } from "./route.js";
import { Badge } from "./status.js";
import { Timeline } from "./timeline.js";
import { roundsOf, SceneContext, spotsOf } from "./tree.js";
import { OutsideLink, When } from "./widgets.js";

export function RunPage({ name, route }: { name: string; route: Route }) {
  const loaded = useRun(name);
  const { value: run, error } = loaded;
  return (
    <Frame title={run ? `${run.workflow}: ${run.status}` : name} loaded={loaded} isRun>
      {run ? (
        <Run run={run} route={route} isStale={loaded.offline !== undefined} />
      ) : (
        <Empty title={name}>
          <p>{error ?? "Loading…"}</p>
          {!boot.live && (
            <p>
              <code>baton dashboard {name.slice(name.indexOf("/") + 1)}</code> writes a page of this run alone.
            </p>
          )}
        </Empty>
      )}
    </Frame>
  );
}

function Run({ run, route, isStale }: { run: RunView; route: Route; isStale?: boolean }) {
  const now = useNow(isStale ? undefined : run.status === "running" ? 1000 : 30_000);
  const spots = useMemo(() => spotsOf(run.steps), [run]);
  const selected = spots.get(route.at ?? "");
  const linkTo = (at: string | undefined) =>
    hrefOf({ ...route, run: run.name, at, ...(route.tab === "compare" && { tab: undefined }) });
  const relatives = useRelatives(run);
  const forks = relatives.filter(({ forkOf }) => forkOf === run.id);
  const steps = [...spots.values()].filter(({ body }) => !body);
  const tabs = [
    { id: "graph", label: "Graph", View: Graph },
    { id: "timeline", label: "Timeline", View: Timeline },
    ...(steps.some(({ step }) => roundsOf(step).length > 0) ? [{ id: "rounds", label: "Rounds", View: Rounds }] : []),
    { id: "changes", label: "Changes", View: Changes },
    ...(relatives.length > 0 ? [{ id: "compare", label: "Compare", View: Compare }] : []),
  ];
  const tab = tabs.find(({ id }) => id === route.tab) ?? tabs[0];
  const move = (by: number) => {
    const next = steps[steps.findIndex(({ step }) => step === selected?.step) + by];
    if (next) amend({ at: next.key });
  };
  useKeys({ j: () => move(1), k: () => move(-1), Escape: () => amend({ at: undefined }) });
  const view = useRef<HTMLDivElement>(null);
  useEffect(() => {
    view.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [route.at, route.tab]);
  return (
    <SceneContext.Provider value={{ run, route, relatives, spots, selected, now, linkTo }}>
      <div class="heading">
        <div>
          <h1>
            {run.workflow} <Badge status={run.status} /> {run.version && <span class="tag">{run.version}</span>}{" "}
            {run.rehearsal && <span class="tag">rehearsal</span>}
          </h1>
          <p class="soft">
            <span class="mono">{run.id}</span> · started <When at={run.started} /> by {run.by}
            {run.trigger !== "manual" && ` (${run.trigger})`}
            {run.links.map((link) => (
              <span key={link.url}>
                {" · "}
                <OutsideLink link={link} />
              </span>
            ))}
          </p>
          {(run.fork || forks.length > 0) && (
            <p class="soft">
              {run.fork && (
                <>
                  A fork of <RunLink run={run.fork} /> from the step {run.fork.step}.{" "}
                </>
              )}
              {forks.length > 0 && "Forked as "}
              {forks.map((fork, index) => [index > 0 && ", ", <RunLink key={fork.name} run={fork} />])}
            </p>
          )}
        </div>
        <Budgets />
        <AbortControl />
      </div>
      <Calls />
      <div class={tab?.id === "compare" ? "workbench whole" : "workbench"}>
        <div class="views">
          <nav class="tabs" aria-label="Views of the run">
            {tabs.map(({ id, label }) => (
              <a key={id} href={hrefOf({ run: run.name, tab: id, at: route.at })} aria-current={id === tab?.id}>
                {label}
              </a>
            ))}
          </nav>
          <div class="views" ref={view}>
            {tab && <tab.View />}
          </div>
        </div>
        {tab?.id !== "compare" && <Panel />}
      </div>
    </SceneContext.Provider>
  );
}

function RunLink({ run: { name, id } }: { run: { name: string; id: string } }) {
  return (
    <a class="link mono" href={hrefOf({ run: name })}>
      {id}
    </a>
  );
}
