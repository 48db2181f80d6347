local secret = source()

_G["first"] = secret
sink(first) -- $ flow
second = secret
local name = "second"
sink(_G[name]) -- $ flow
rawset(_G, "third", secret)
sink(third) -- $ flow
do
  local sink = sink
  local _ENV = { fourth = secret }
  sink(fourth) -- $ flow
end
_ENV.fifth = secret
sink(fifth) -- $ flow
local module_name = ...
sink(module_name) -- $ clean
local function count(...) local t = { n = select("#", ...), ... }; return t[2] end
sink(count("a", secret)) -- $ flow
local function id(...) return ... end
sink((id(id("a", secret)))) -- $ clean
sink(id("a", secret)) -- $ flow
sink(id{ secret }) -- $ flow
local a, b = "a", secret
a, b = b, a
sink(a) -- $ flow
local varargs = secret
local function shadow(...) local varargs = "a"; return ... end
sink(shadow(secret)) -- $ flow
local function shadow2(...) return varargs end
sink(shadow2("a")) -- $ flow
