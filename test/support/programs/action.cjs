require("./load.cjs")("action", process.env.INPUT_MODE)();
