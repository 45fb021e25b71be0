local M = {}

function M:init()
    self:create("creep.toml", { target = "node://root" }) -- expect error: target takes Node ... as text
end

return M
