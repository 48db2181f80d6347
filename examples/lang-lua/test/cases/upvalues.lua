local function constant(value)
  return function()
    return function() return value end
  end
end
sink(constant(source())()()) -- $ flow
sink(constant("plain")()()) -- $ clean

local function box()
  local held = "empty"
  local function set(value) held = value end
  local function get() return held end
  return set, get
end
local set, get = box()
local _, get_other = box()
set(source())
sink(get()) -- $ flow
sink(get_other()) -- $ clean

local latest = ""
local function remember(value) latest = value end
remember(source())
sink(latest) -- $ flow

local function outer(value)
  local function down(n)
    if n == 0 then return value end
    return down(n - 1)
  end
  return down(3)
end
sink(outer(source())) -- $ flow
sink(outer("plain")) -- $ clean
