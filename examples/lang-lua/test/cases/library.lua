local secret = source()

sink(secret:upper()) -- $ flow
sink(("%s!"):format(secret)) -- $ flow
for word in secret:gmatch("%w+") do
  sink(word) -- $ flow
end
for key, value in string.gmatch("a=" .. secret, "(%w+)=(%w+)") do
  sink(value) -- $ flow
end
sink((("x"):gsub("x", { x = secret }))) -- $ flow
sink(select(-1, "a", secret)) -- $ flow
sink(table.move({ secret }, 1, 1, 1, {})[1]) -- $ flow
local moved = {}
table.move({ secret }, 1, 1, 2, moved)
sink(moved[2]) -- $ flow
local _, unpacked = string.unpack("zz", string.pack("zz", "a", secret))
sink(unpacked) -- $ flow
local ok, problem = pcall(function() assert(false, secret) end)
sink(problem) -- $ flow
local shifted = { "a", secret }
table.remove(shifted, 1)
sink(shifted[1]) -- $ flow
sink(table.pack("a", secret)[2]) -- $ flow
local unpack = table.unpack or unpack
sink(unpack({ secret })) -- $ flow
function string.shout(text) return text .. "!" end
sink(secret:shout()) -- $ flow
function string.leak() return secret end
sink(("a"):leak()) -- $ flow
sink(string.leak()) -- $ flow
local _, message = pcall(error, secret)
sink(message) -- $ flow
local raise = error
local _, raised = pcall(function() raise(secret) end)
sink(raised) -- $ flow
local floats = {}
floats[1.0] = secret
sink(floats[1]) -- $ flow
floats[0x10] = secret
sink(floats[16]) -- $ flow
local flags = { [true] = secret, [-1] = secret }
sink(flags[true]) -- $ flow
sink(flags[-1]) -- $ flow
local key = {}
local byobject = { [key] = secret }
sink(byobject[key]) -- $ flow
sink(({ ["é"] = secret })["\u{e9}"]) -- $ flow
local attr <const> = secret
sink(attr) -- $ flow
