-- Runs a marked program, and prints for each line with a sink whether the secret got there.
local program = arg[1]
local folder = program:match("^(.*)/")
package.path = folder .. "/?.lua;" .. folder .. "/?/init.lua"
package.cpath = "./?.so"

local function holds_secret(value, seen)
  if type(value) == "string" then return value:lower():find("s3cr3t", 1, true) ~= nil end
  if type(value) ~= "table" or seen[value] then return false end
  seen[value] = true
  for key, part in pairs(value) do
    if holds_secret(key, seen) or holds_secret(part, seen) then return true end
  end
  return false
end

local reached, lines = {}, {}

function source() return "s3cr3t" end

function sink(...)
  local line = debug.getinfo(2, "l").currentline
  if reached[line] == nil then lines[#lines + 1] = line end
  reached[line] = reached[line] or holds_secret({ ... }, {})
end

dofile(program)
table.sort(lines)
for _, line in ipairs(lines) do print(line .. (reached[line] and " flow" or " clean")) end
