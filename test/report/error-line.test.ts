import { expect, test } from "vitest";
import { errorLine } from "../../src/base/text/error-line.js";

test.each([
  ["compiling\nno compiler\n\n", "no compiler"],
  [
    "a.js:1\nthrow e\n^\n\nError: no such file\n    at a (a.js:1)\n    at b {\n  code: 'ENOENT'\n}\n\nNode.js v20.1.0\n",
    "Error: no such file",
  ],
  ["AssertionError [ERR]: not equal:\n\n1 !== 2\n\n    at a (a.js:1)\n", "AssertionError [ERR]: not equal:"],
  [
    'Exception in thread "main" a.B: x\n\tat a.A(A.java:1)\nCaused by: a.IOException: full\n\tat b.B(B.java:2)\n\t... 3 more',
    "Caused by: a.IOException: full",
  ],
  ['Traceback (most recent call last):\n  File "a.py", line 1\n    f()\nValueError: bad\n', "ValueError: bad"],
  ["a.rb:1:in `f': bad (RuntimeError)\n\tfrom a.rb:2:in `<main>'\n", "a.rb:1:in `f': bad (RuntimeError)"],
  [
    "panic: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:5\nexit status 2\n",
    "panic: index out of range",
  ],
  ["thread 'main' panicked at a.rs:2:5:\nbad\nnote: run with `RUST_BACKTRACE=1` environment variable\n", "bad"],
  ["Error: caught\n    at a (a.js:1)\n3 tests failed\n", "3 tests failed"],
  ["", ""],
])("the error in %j", (output, line) => {
  expect(errorLine(output)).toBe(line);
});
