local secret = source()
local chosen = "plain"
if #secret > 99 then
  chosen = "long"
elseif #secret > 0 then
  chosen = "short"
end
sink(chosen) -- $ clean

local last, before = "", ""
for _ = 1, 2 do
  before = last
  last = secret
end
sink(before) -- $ flow

local kept = secret
repeat
  local done = true
  kept = "gone"
until done
sink(kept) -- $ clean

local found = ""
while true do
  found = secret
  break
end
sink(found) -- $ flow

local skipped = ""
for _ = 1, 2 do
  goto continue
  skipped = secret
  ::continue::
end
sink(skipped) -- $ clean

local count, text = 0, ""
::again::
count = count + 1
if count == 2 then
  sink(text) -- $ flow
end
text = secret
if count < 2 then goto again end

local function fail(reason)
  error(reason)
end
local ok, problem = pcall(fail, secret)
sink(ok) -- $ clean
sink(problem) -- $ flow
local _, value = pcall(function(x) return x end, secret)
sink(value) -- $ flow
local _, handled = xpcall(fail, function() return "handled" end, secret)
sink(handled) -- $ clean
