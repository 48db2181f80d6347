local secret = source()

local behind = {}
local proxy = setmetatable({}, { __newindex = function(_, key, value) behind[key] = value end })
proxy.name = secret
sink(behind.name) -- $ flow
local target = {}
local forwarder = setmetatable({}, { __newindex = target })
forwarder.name = secret
sink(target.name) -- $ flow
local Sum = { __add = function() return { text = secret } end, __concat = function(_, text)
  sink(text) -- $ flow
  return secret
end }
local sum = setmetatable({}, Sum)
sink((sum + 1).text) -- $ flow
local _ = sum .. secret
sink(tostring(setmetatable({}, { __tostring = function() return secret end }))) -- $ flow
local Late = {}
local late = setmetatable({}, Late)
Late.__index = { name = secret }
sink(late.name) -- $ flow
sink(setmetatable({}, { __index = { secret } })[#"a"]) -- $ flow
for _, value in pairs(setmetatable({}, { __pairs = function() return next, { secret } end })) do
  sink(value) -- $ flow
end
local Class = setmetatable({}, { __call = function(class, name) return setmetatable({ name = name }, class) end })
Class.__index = Class
function Class:get() return self.name end
sink(Class(secret):get()) -- $ flow
sink(Class("a"):get()) -- $ clean
