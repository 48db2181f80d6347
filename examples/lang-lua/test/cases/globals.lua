local sink, secret = sink, source()
for name, value in pairs({ leak = function() return secret end }) do _G[name] = value end
sink(leak()) -- $ flow
sink(tonumber("1")) -- $ clean
