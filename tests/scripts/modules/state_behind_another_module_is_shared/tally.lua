local inner = require("inner")
return {
    add = function()
        return inner.add()
    end,
}
