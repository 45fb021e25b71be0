local M = {}

function M:init()
    self:post("breed")
end

function M:breed()
    self:post("breed") -- expect error: stopped ... keep causing more ... main.lua is switched off
end

return M
