local secret = source()

local function once(state, control)
  if control ~= "done" then return "done", control end
end
for _, value in once, nil, secret do
  sink(value) -- $ flow
end
local function chain(_, previous)
  if previous == nil then return secret, "a" end
  if previous ~= "end" then return "end", previous end
end
for _, value in chain do
  sink(value) -- $ flow
end
for key in pairs({ [secret] = true }) do
  sink(key) -- $ flow
end
for _, value in next, { name = secret } do
  sink(value) -- $ flow
end
local function values(list)
  local at = 0
  return function() at = at + 1; return list[at] end
end
for value in values({ secret }) do
  sink(value) -- $ flow
end
local copy = {}
for key, value in pairs({ name = secret }) do copy[key] = value end
sink(copy.name) -- $ flow
