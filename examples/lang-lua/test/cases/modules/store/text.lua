return {
  quote = function(value) return "'" .. value .. "'" end,
  mask = function() return "***" end,
}
