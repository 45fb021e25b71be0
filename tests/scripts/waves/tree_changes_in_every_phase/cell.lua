local M = {}
M.ticks, M.born, M.touched = 0, -1, -1
local known = {}

function M:churn()
    for _, old in ipairs(known) do
        assert(not old.node:exists() or old.node:uid() == old.uid)
        assert(old.node:exists() or not pcall(function()
            return old.node.ticks
        end))
    end
    if math.random(8) > 1 then return end
    local cells = toast.tagged("cell")
    local other, level, choice = cells[math.random(#cells)], self:find("node://world"), math.random(4)
    known[#known + 1] = { node = other, uid = other:uid() }
    if choice == 1 and #cells < 80 then
        level:create("cell.toml", { born = Time.frame() })
    elseif choice == 2 and #cells > 30 then
        other:remove()
    elseif choice == 3 then
        other:setParent(level:create("Node3D"))
    elseif choice == 4 then
        other.touched = Time.frame()
        other:enabled(false)
        other:enabled(true)
    end
end

function M:tick()
    self.ticks = self.ticks + 1
    self:churn()
end
M.earlyTick, M.physicsTick, M.postPhysics, M.lateTick, M._end = M.churn, M.churn, M.churn, M.churn, M.churn

return M
