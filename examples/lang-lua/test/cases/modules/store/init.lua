local M = { settings = {} }
local saved

function M.save(value) saved = value end
function M.load() return saved end
function M.setting() return M.settings.token end
function M.user() return M.settings.user end
M.text = require("store.text")

return M
