local M = {}

function M:tick()
    local far = self:find("node://world/far")
    local reached
    xpcall(error, function()
        reached = pcall(function()
            far.hp = 0
        end)
    end, "first")
    assert(reached == false and far.hp == 10)
    print("done") -- expect: done
end

return M
