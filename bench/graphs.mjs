// Graphs of commands, and the files that give one to Baton, make and go-task.
export function echoes(count, { chained }) {
  return Array.from({ length: count }, (_, index) => ({
    id: `s${index}`,
    command: `echo ${index}`,
    after: chained && index > 0 ? [`s${index - 1}`] : [],
  }));
}

/** Block YAML, as people write it. `more` holds a step's further lines. */
export function workflowFiles(steps) {
  const texts = steps.map(({ id, command, after = [], more = [] }) => {
    const keys = [`id: ${id}`, `command: ${command}`, ...(after.length > 0 ? [`depends_on: [${after}]`] : []), ...more];
    return `  - ${keys.join("\n    ")}\n`;
  });
  const head = "name: w\ndescription: A benchmark\nresources: {max_time: 3600}\nsteps:\n";
  return { "workflows/w.yaml": head + texts.join("") };
}

/** Both start bash for each command, as Baton does. Left alone, go-task would do an `echo` in its own process. */
export function peerFiles(steps) {
  const ids = steps.map(({ id }) => id);
  const needed = new Set(steps.flatMap(({ after }) => after));
  const rules = steps.map(({ id, command, after }) => `${id}: ${after.join(" ")}\n\t@${command}\n`);
  const tasks = steps.map(({ id, command, after }) => [id, { deps: after, cmds: [`bash -c '${command}'`] }]);
  const all = { deps: ids.filter((id) => !needed.has(id)) };
  return {
    Makefile: `SHELL := bash\n.PHONY: all ${ids.join(" ")}\nall: ${all.deps.join(" ")}\n${rules.join("")}`,
    "Taskfile.yml": JSON.stringify({
      version: "3",
      run: "once",
      silent: true,
      tasks: { default: all, ...Object.fromEntries(tasks) },
    }),
  };
}
