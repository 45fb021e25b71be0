local M = {}

function M:tick()
    self:create("talkers.toml"):remove()
    print("removed")
end

function M:lateTick()
    print("late")
end
-- expect: load a
-- expect: load b
-- expect: init a
-- expect: init b
-- expect: begin a
-- expect: begin b
-- expect: onEnable a
-- expect: onEnable b
-- expect: removed
-- expect: onDisable b
-- expect: onDisable a
-- expect: destroy b
-- expect: destroy a
-- expect: late

return M
