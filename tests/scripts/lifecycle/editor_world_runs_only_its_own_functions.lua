-- world: editor
-- frames: 2
local M = {}

for _, name in ipairs({ "begin", "onEnable", "earlyTick", "tick", "physicsTick", "lateTick", "_end", "onDisable" }) do
    M[name] = function()
        print("unwanted", name)
    end
end

function M:load()
    print("load") -- expect: load
end

function M:init()
    self:after(0, self.tick)
    Time.resume()
    print("init", toast.worldKind()) -- expect like: init ... editor
end

function M:editorTick()
    assert(Time.paused() and Time.delta() == 0 and Time.rawDelta() > 0)
    -- expect: 0
    print(Time.frame()) -- expect: 1
end

function M:destroy()
    print("destroy") -- expect: destroy
end

return M
