local check = require("check")
local M = {}

function M:init()
    local items = toast.load("res://items.toml")
    assert(items:path() == "res://items.toml" and items:type() == "Data" and items:hasValue())
    assert(items:uid() == toast.load("items.toml"):uid() and items == toast.load("items.toml"))
    local sword = items:data().sword
    assert(sword.damage == 3 and #sword.tags == 2 and table.concat(sword.tags) == "sharpold")
    check.fails(function()
        sword.damage = 4
    end, "read-only")
    check.fails(function()
        table.insert(sword.tags, "new")
    end, "read-only")
    check.fails(function()
        toast.load("../outside.png")
    end, "outside.png")
    print("done") -- expect: done
end

return M
