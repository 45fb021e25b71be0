local state = { count = 0 }
local function bump(it)
    it.count = it.count + 1
    return it.count
end
return {
    add = function()
        return bump(state)
    end,
}
