local M = {}

function M:init()
    if self:name() == "subject" then print("started") end -- expect: started
    self:create("again.toml")
end
-- expect error anywhere: deep

return M
