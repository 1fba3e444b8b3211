import { count } from "../../base/text/amounts.js";
import { code, fence, fitComment, inline, sections } from "../../base/text/markdown.js";
import { indent, oneLine, printable } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { briefTable } from "../../base/text/table.js";
import type { Proposal } from "./proposals.js";

const MODES = { history: "repeated task", tool_sequence: "tool sequence", time_pattern: "regular time" };

function verdict({ mode, occurrences, confidence }: Proposal): string {
  return `${MODES[mode]}, seen ${count(occurrences, "time")}, confidence ${confidence.toFixed(2)}`;
}

export function proposalText(proposal: Proposal): string {
  const evidence = proposal.evidence
    .slice(-3)
    .map(({ at, source, id, text }) => [" ", `${at.slice(0, 16)}Z`, source, oneLine(id).slice(0, 24), text]);
  return sections(
    `${style.bold(proposal.name)}: ${verdict(proposal)}\n${briefTable(evidence)}`,
    indent(printable(proposal.yaml).trimEnd(), "    "),
  );
}

/** Other people read a pull request, so it gives the dates of the evidence and none of its text. */
export function proposalsMarkdown(proposals: Proposal[]): string {
  const blocks = proposals.map((proposal) => {
    const dates = proposal.evidence.map(({ at, source }) => `${at.slice(0, 10)} (${source})`);
    return sections(
      `### ${code(proposal.path)}`,
      inline(proposal.summary),
      `A ${verdict(proposal)}. Latest: ${dates.join(", ")}.`,
      fence(proposal.yaml, "yaml"),
    );
  });
  const opening =
    "`baton detect` drafted these from work that was repeated by hand. After any edits, run `baton compile`.";
  return fitComment(sections(opening, ...blocks));
}
