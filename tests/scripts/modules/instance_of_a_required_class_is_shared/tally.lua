return require("counter").new()
