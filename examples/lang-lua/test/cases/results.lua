local function pair() return "plain", (source()) end
local first, second, third = pair()
sink(first) -- $ clean
sink(second) -- $ flow
sink(third) -- $ clean
sink((pair())) -- $ clean
sink(pair()) -- $ flow
sink(pair(), "last") -- $ clean

local function relay() return pair() end
local a, b = relay()
sink(a) -- $ clean
sink(b) -- $ flow

local function last(_, _, c) return c end
sink(last("x", pair())) -- $ flow
sink(last("x", "y", pair())) -- $ clean

local function tail(_, ...) return ... end
local c, d = tail(source(), "plain", source())
sink(c) -- $ clean
sink(d) -- $ flow

local function gather(...) return { ... } end
local all = gather("plain", source())
sink(all[1]) -- $ clean
sink(all[2]) -- $ flow
local e, f = table.unpack(all)
sink(e) -- $ clean
sink(f) -- $ flow

local function pick(...) return (select(2, ...)) end
sink(pick("plain", source())) -- $ flow
sink(pick(source(), "plain")) -- $ clean
