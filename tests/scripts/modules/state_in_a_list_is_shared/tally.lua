local list = {}
return {
    add = function()
        table.insert(list, true)
        return #list
    end,
}
