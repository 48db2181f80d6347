local store = require "store"
local text = require("store.text")

sink(text.quote(source())) -- $ flow
sink(store.text.mask(source())) -- $ clean
store.save(source())
sink(store.load()) -- $ flow
store.settings.user = "guest"
store.settings.token = source()
sink(store.setting()) -- $ flow
sink(store.user()) -- $ clean
