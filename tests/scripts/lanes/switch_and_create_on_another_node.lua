local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        other:enabled(false)
        assert(not other:enabled())
        local child = other:create("Probe", { health = 3 })
        assert(child:parent() == other and child.health == 3 and other:children()[1] == child)
    end
    print("done") -- expect: done
end

return M
