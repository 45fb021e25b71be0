local M = {}

function M:answer()
    return 42
end

function M:tick()
    print(self:find("node://world/far"):ask(self, "answer")) -- expect: 42
end

return M
