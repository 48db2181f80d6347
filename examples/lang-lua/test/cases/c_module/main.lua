local strings = require("strings")

sink(strings.greet(source(), "unused")) -- $ flow
sink(strings.greet("world", source())) -- $ clean
sink(strings.first(source())) -- $ flow
sink(strings.version(source())) -- $ clean
local function apply(f, ...) return f(...) end
sink(apply(strings.greet, source(), "unused")) -- $ flow
