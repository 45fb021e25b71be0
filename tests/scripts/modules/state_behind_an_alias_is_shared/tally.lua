local state = { count = 0 }
return {
    add = function()
        local alias = state
        alias.count = alias.count + 1
        return alias.count
    end,
}
