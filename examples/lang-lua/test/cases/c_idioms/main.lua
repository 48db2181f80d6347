local idioms = require("idioms")

sink(idioms.box(source()):get()) -- $ flow
sink(idioms.box(source()):kind()) -- $ clean
local box = idioms.box("empty")
box:set(source())
sink(box:get()) -- $ flow
sink(idioms.quote(source())) -- $ flow
sink(idioms.quote("a", source())) -- $ clean
sink(idioms.spell(source())) -- $ flow
sink(idioms.record(source()).name) -- $ flow
sink(idioms.name_of({ name = source() })) -- $ flow
sink(idioms.name_of({ name = "a", other = source() })) -- $ clean
sink(idioms.second_name({ name = source() })) -- $ flow
local person = {}
idioms.rename(person, source())
sink(person.name) -- $ flow
sink(idioms.same(source())) -- $ flow
sink(select(2, pcall(idioms.fail, source()))) -- $ flow
sink(quote(source())) -- $ flow
