-- frames: 40
local M = {}

function M:postPhysics()
    for _, cell in ipairs(toast.tagged("cell")) do
        assert(cell.ticks == Time.frame() - cell.born, cell:name() .. " ticked " .. cell.ticks)
    end
    if Time.frame() == 39 then
        print("done") -- expect: done
    end
end

return M
