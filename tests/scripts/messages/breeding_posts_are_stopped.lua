local M = {}

function M:init()
    self:post("breed")
end

function M:breed()
    for _ = 1, 2000 do
        self:post("breed") -- expect error: stopped ... keep causing more ... main.lua is switched off
    end
end
-- expect error anywhere: at "breed" ... the rest were dropped

return M
