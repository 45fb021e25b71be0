-- Keeps the score, and ends the run.
---@class Siege : Node
local M = {}

---Seconds until the program quits; 0 runs until Ctrl-C.
---@range 0 3600
M.duration = 12.0

M._seconds, M._hits, M._fallen, M._shots = 0, 0, 0, 0

function M:begin()
    local yard = self:find("yard")
    yard:connect("entered", self, "brick_entered")
    yard:connect("exited", self, "brick_exited")
    self:listen("Hit", "count_hit")
    self:listen("Shot", "count_shot")
    self:every(2, self.report)
end

function M:brick_entered()
    self._fallen = self._fallen + 1
end

function M:brick_exited()
    self._fallen = self._fallen - 1
end

function M:count_hit()
    self._hits = self._hits + 1
end

function M:count_shot()
    self._shots = self._shots + 1
end

function M:report()
    self._seconds = self._seconds + 2
    local line = "%3d s  %2d hits on the wall  %2d bricks in the yard  %2d kegs shot"
    print(line:format(self._seconds, self._hits, self._fallen, self._shots))
    if self.duration > 0 and self._seconds >= self.duration then toast.quit() end
end

return M
