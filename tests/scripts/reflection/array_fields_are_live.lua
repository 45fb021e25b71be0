-- type: Probe
local check = require("check")
local M = {}

function M:init()
    self.numbers[2] = 20
    table.insert(self.numbers, 4)
    assert(#self.numbers == 4 and table.concat(self.numbers, ",") == "1,20,3,4")
    assert(table.remove(self.numbers, 1) == 1 and #self.numbers == 3 and self.numbers[4] == nil)
    self.words = { "b", "a" }
    table.sort(self.words)
    assert(self.words[1] == "a")
    check.fails(function()
        self.numbers[1] = "x"
    end, "numbers")
    check.fails(function()
        self.numbers = { "x" }
    end, "numbers")
    print("done") -- expect: done
end

return M
