local M = {}

function M:tick()
    local far = self:find("node://world/far")
    local outer = coroutine.wrap(function()
        local inner = coroutine.create(function(step)
            while true do
                far.hp = far.hp + step
                step = coroutine.yield(far:mirror(far.hp))
            end
        end)
        for step = 1, 3 do
            coroutine.yield(select(2, coroutine.resume(inner, step)))
            assert(coroutine.status(inner) == "suspended")
        end
    end)
    assert(outer() == 11 and outer() == 13 and outer() == 16)
    print("done") -- expect: done
end

return M
