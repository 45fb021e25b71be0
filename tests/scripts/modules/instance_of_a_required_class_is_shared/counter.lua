local Counter = {}
Counter.__index = Counter

function Counter.new()
    return setmetatable({ count = 0 }, Counter)
end

function Counter:add()
    self.count = self.count + 1
    return self.count
end

return Counter
