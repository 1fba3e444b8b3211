import picocolors from "picocolors";

function colorsFor(stream: NodeJS.WriteStream) {
  return picocolors.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

/** Colours for stdout. Off in a pipe and under NO_COLOR. */
export const style = colorsFor(process.stdout);
/** Colours for progress, which goes to stderr. */
export const progressStyle = colorsFor(process.stderr);
