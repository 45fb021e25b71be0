local M = {}

function M:tick()
    local far = self:find("node://world/far")
    print((("ab"):gsub(".", function(letter)
        far.hp = far.hp + 1
        return letter .. far.hp
    end))) -- expect: a11b12
end

return M
