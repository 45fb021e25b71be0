-- frames: 2
local M = {}

local made = {}
for _, phase in ipairs({
    "load",
    "init",
    "begin",
    "onEnable",
    "earlyTick",
    "tick",
    "postPhysics",
    "lateTick",
    "_end",
    "onDisable",
    "destroy",
}) do
    M[phase] = function(self)
        local clock = self:create("clock.toml", { given = 1 })
        assert(clock.loaded == 1, phase)
        clock:enabled(false)
        assert(not clock:enabled() and clock:remove() and clock:exists(), phase)
        made[#made + 1] = clock
        if phase == "destroy" then print(#made, made[14]:exists()) end -- expect: 16	false
    end
end

return M
