/** Names the tests that were skipped. Only those of the sandbox ever are. */
export default class SkippedReporter {
  onInit({ config }) {
    this.isFiltered = Boolean(config.testNamePattern);
  }

  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    if (this.isFiltered || skipped.length === 0) return;
    const names = skipped.map(({ module, fullName }) => `  ${module.relativeModuleId} > ${fullName}`);
    console.log(`Skipped, because bubblewrap is missing or cannot start here:\n${names.join("\n")}`);
  }
}
