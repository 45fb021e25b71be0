---@per_lane
local count = 0
return {
    add = function()
        count = count + 1
        return count
    end,
}
