local Account = {}
Account.__index = Account

function Account.new(owner, token)
  local self = setmetatable({}, Account)
  self.owner = owner
  self.token = token
  return self
end

function Account:describe() return self.token end
function Account:name() return self.owner end
function Account:rename(owner) self.owner = owner end

local Masked = setmetatable({}, { __index = Account })
Masked.__index = Masked
function Masked:describe() return "***" end

local account = Account.new("ada", source())
sink(account:describe()) -- $ flow
sink(account:name()) -- $ clean
account:rename(source())
sink(account:name()) -- $ flow
sink(Account.new("bob", "open"):describe()) -- $ clean

local masked = setmetatable({ owner = source(), token = source() }, Masked)
sink(masked:describe()) -- $ clean
sink(masked:name()) -- $ flow

local defaults = setmetatable({}, { __index = { token = source(), user = "guest" } })
sink(defaults.token) -- $ flow
sink(defaults.user) -- $ clean

local secret = source()
local lazy = setmetatable({}, { __index = function(_, key) return key .. secret end })
sink(lazy.anything) -- $ flow

local second = setmetatable({}, { __call = function(_, _, b) return b end })
sink(second("a", source())) -- $ flow
sink(second(source(), "b")) -- $ clean
