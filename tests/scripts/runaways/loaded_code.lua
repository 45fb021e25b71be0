local M = {}

function M:tick()
    load("while true do end")() -- expect error anywhere: level/subject ... entry_seconds ... main.lua is switched off
end

return M
