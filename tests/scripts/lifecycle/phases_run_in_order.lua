local M = {}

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
    "editorTick",
    "save",
    "onReload",
}) do
    M[phase] = function()
        print(phase)
    end
end
-- expect: load
-- expect: init
-- expect: begin
-- expect: onEnable
-- expect: earlyTick
-- expect: tick
-- expect: postPhysics
-- expect: lateTick
-- expect: _end
-- expect: onDisable
-- expect: destroy

return M
