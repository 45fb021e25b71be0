local M = {}

function M:tick()
    while true do -- expect error: level/subject ... 0.1 s ... main.lua is switched off on this node
    end
end

return M
