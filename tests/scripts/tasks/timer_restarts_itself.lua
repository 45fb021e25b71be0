-- frames: 20
local M = {}
local frames = {}

function M:ring()
    frames[#frames + 1] = Time.frame()
    self._timer:cancel()
    self._timer = self:every(0.1, self.ring)
end

function M:init()
    self._timer = self:after(0.1, self.ring)
end

function M:destroy()
    print(table.concat(frames, " ")) -- expect: 6 12 18
end

return M
