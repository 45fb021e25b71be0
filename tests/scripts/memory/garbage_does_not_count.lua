local M = {}

function M:tick()
    self._kept = self._kept or { ("x"):rep(2 ^ 21), ("y"):rep(2 ^ 21), ("z"):rep(2 ^ 21) }
    for index = 1, 300 do
        self._latest = ("x"):rep(2 ^ 16) .. index
    end
end

return M
