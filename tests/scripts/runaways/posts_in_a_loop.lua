local M = {}

function M:tick()
    while true do -- expect error anywhere: level/subject ... entry_seconds ... main.lua is switched off
        self:post("tick")
    end
end

return M
