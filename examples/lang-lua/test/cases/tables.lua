local secret = source()
local t = { name = secret, size = 1, ["with space"] = secret, "first", secret }
sink(t.name) -- $ flow
sink(t["name"]) -- $ flow
sink(t["with space"]) -- $ flow
sink(t.size) -- $ clean
sink(t[1]) -- $ clean
sink(t[2]) -- $ flow
t.name = "gone"
sink(t.name) -- $ clean

local alias = t
alias.size = secret
sink(t.size) -- $ flow

local list = { title = "list" }
list[#list + 1] = secret
sink(list[1]) -- $ flow
sink(list.title) -- $ clean

local queue = {}
table.insert(queue, secret)
sink(table.concat(queue, ",")) -- $ flow
for index, value in ipairs(queue) do
  sink(index) -- $ clean
  sink(value) -- $ flow
end
sink(table.remove(queue)) -- $ flow

for key, value in pairs({ token = secret }) do
  sink(key) -- $ clean
  sink(value) -- $ flow
end
for key, value in pairs({ [secret] = true }) do
  sink(key) -- $ flow
  sink(value) -- $ clean
end

local handlers = {
  keep = function(value) return value end,
  drop = function() return "dropped" end,
}
local function run(name, value) return handlers[name](value) end
sink(run("keep", secret)) -- $ flow
sink(run("drop", secret)) -- $ clean
