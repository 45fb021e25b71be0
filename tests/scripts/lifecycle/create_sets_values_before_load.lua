local M = {}

function M:tick()
    local clock = self:create(toast.load("clock.toml"), { name = "mine", given = 4 })
    assert(clock:name() == "mine" and clock.loaded == 4 and clock.switches == "+")
    print("done") -- expect: done
end

return M
