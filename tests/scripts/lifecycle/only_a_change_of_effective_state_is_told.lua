local M = {}

function M:tick()
    local box = self:create("Node")
    box:enabled(false)
    local clock = box:create("clock.toml")
    clock:enabled(false)
    box:enabled(true)
    assert(clock.switches == "", clock.switches)
    clock:enabled(true)
    clock:enabled(true)
    assert(clock.switches == "+", clock.switches)
    print("done") -- expect: done
end

return M
