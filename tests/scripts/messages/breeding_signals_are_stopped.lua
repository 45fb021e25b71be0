local M = {}

function M:init()
    self:connect("bred", self, "breed")
    self:emit("bred")
end

function M:breed()
    for _ = 1, 2000 do
        self:emit("bred") -- expect error: stopped ... keep causing more ... main.lua is switched off
    end
end
-- expect error anywhere: at "breed" ... the rest were dropped

return M
