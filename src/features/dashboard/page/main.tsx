import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { boot } from "./data.js";
import { OverviewPage } from "./overview.js";
import { useRoute } from "./route.js";
import { RunPage } from "./run.js";

function App() {
  const route = useRoute();
  const run = route.run ?? (boot.live ? undefined : boot.only);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [run]);
  return run ? <RunPage key={run} name={run} route={route} /> : <OverviewPage route={route} />;
}

const root = document.getElementById("app");
if (root) render(<App />, root);
