require("./load.cjs")("cli", process.argv[2])();
