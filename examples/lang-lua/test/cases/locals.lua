local secret = source()
local copy = secret
sink(copy) -- $ flow
copy = "plain"
sink(copy) -- $ clean
do
  local secret = "shadow"
  sink(secret) -- $ clean
end
sink(secret .. "!") -- $ flow
local a, b = secret, "b"
a, b = b, a
sink(a) -- $ clean
sink(b) -- $ flow
sink(secret and "yes") -- $ clean
sink(nil or secret) -- $ flow
sink(secret:upper()) -- $ flow
sink(("%s"):format(secret)) -- $ flow
sink(string.rep("x", 2)) -- $ clean

shared = secret
local function read_global()
  return shared
end
sink(read_global()) -- $ flow
local tostring = tostring
local function show(value)
  return tostring(value)
end
sink(show(secret)) -- $ flow
sink(show(1)) -- $ clean
