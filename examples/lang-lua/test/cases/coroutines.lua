local secret = source()

local next_word = coroutine.wrap(function() coroutine.yield(secret) end)
sink(next_word()) -- $ flow
local co = coroutine.create(function(first)
  sink(first) -- $ flow
  local second = coroutine.yield("ready")
  sink(second) -- $ flow
  return second
end)
coroutine.resume(co, secret)
local _, last = coroutine.resume(co, secret)
sink(last) -- $ flow
local function each(list)
  return coroutine.wrap(function()
    for _, item in ipairs(list) do coroutine.yield(item) end
  end)
end
for item in each({ secret }) do
  sink(item) -- $ flow
end
