// One run: its heading, what it needs of a person, four views of its steps, and a panel for the one selected.
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { RunView } from "../model.js";
import { Budgets } from "./budgets.js";
import { Calls } from "./calls.js";
import { Changes } from "./changes.js";
import { boot, useNow, useRun } from "./data.js";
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
        <Run run={run} route={route} isStale={loaded.offline} />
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
  const linkTo = (at: string | undefined) => hrefOf({ run: run.name, tab: route.tab, at });
  const steps = [...spots.values()].filter(({ body }) => !body);
  const tabs = [
    { id: "graph", label: "Graph", View: Graph },
    { id: "timeline", label: "Timeline", View: Timeline },
    ...(steps.some(({ step }) => roundsOf(step).length > 0) ? [{ id: "rounds", label: "Rounds", View: Rounds }] : []),
    ...(run.changes.length > 0 ? [{ id: "changes", label: "Changes", View: Changes }] : []),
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
    <SceneContext.Provider value={{ run, spots, selected, now, linkTo }}>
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
        </div>
        <Budgets />
      </div>
      <Calls />
      <div class="workbench">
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
        <Panel />
      </div>
    </SceneContext.Provider>
  );
}
