/** Node reads a file several times faster if it is all ASCII. esbuild escapes strings, but not regular expressions. */
export const ascii = (code) =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
