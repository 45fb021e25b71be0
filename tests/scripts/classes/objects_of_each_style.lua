local Root, named, copied = require("lib.extend"), require("lib.named"), require("lib.copied")
local M = {}

local Money = Root:extend()
function Money:new(cents)
    self.cents = cents
end
function Money.__lt(a, b)
    return (tonumber(a) or a.cents) < (tonumber(b) or b.cents)
end
function Money:__tostring()
    return ("$%.2f"):format(self.cents / 100)
end
local Debt = Money:extend()
function Debt:new(cents)
    Debt.super.new(self, -cents)
end

local Shape = named("Shape")
local Square = named("Square", Shape)
function Square:initialize(side)
    self.side = side
end
function Shape:__len() -- Given to the parent after the child was made.
    return self.side
end
function Shape.__eq(a, b)
    return a.side == b.side
end

local Bag = copied({ items = { "map" } })
local Pouch = Bag:extend({ size = 2 })
function Pouch:setup(item)
    table.insert(self.items, item)
end

function M:init()
    print(Debt(250), Debt(1) < 0, 5 > Money(9)) -- expect: $-2.50	true	false
    print(Debt(1):is(Money), Money(1):is(Debt)) -- expect: true	false
    print(Square, #Square(3), Square:new(2) == { side = 2 }) -- expect: class Square	3	true
    print(table.concat(Pouch("key").items, " "), #Pouch.items, Pouch("gem").size) -- expect: map key	1	2
end

return M
