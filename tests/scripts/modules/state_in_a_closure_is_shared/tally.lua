local function counter()
    local count = 0
    return function()
        count = count + 1
        return count
    end
end
return { add = counter() }
