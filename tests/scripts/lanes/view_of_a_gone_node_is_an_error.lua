local check = require("check")
local M = {}

function M:tick()
    self._views = {}
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        self._views[other:name()] = { other.combat, other.numbers }
        other:remove()
    end
end

function M:lateTick()
    for name, views in pairs(self._views) do
        check.fails(function()
            return views[1].damage
        end, name)
        check.fails(function()
            return views[2][1]
        end, name)
    end
    print("done") -- expect: done
end

return M
