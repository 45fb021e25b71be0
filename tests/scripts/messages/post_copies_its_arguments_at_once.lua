local check = require("check")
local M = {}

function M:tick()
    local note = { text = "old" }
    self:post("hear", note, nil, self)
    note.text = "new"
    check.fails(function()
        self:post("hear", print)
    end, "function")
end

function M:hear(note, gap, sender)
    assert(note.text == "old" and gap == nil and sender == self)
    print("done") -- expect: done
end

return M
