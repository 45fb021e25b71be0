-- Plain Lua: tables, strings, pairs, closures and garbage.
local M = {}

M.worth = 0
M.best = ""

local PRICES = { coin = 1, arrow = 2, potion = 15, gem = 60, sword = 140 }
local DROPS = { "coin", "arrow", "coin", "potion", "coin", "gem", "arrow", "sword" }

function M:init()
    self._step = tonumber(self:name():match("%d+$"))
    self._bag = {}
    self._recent = {}
end

function M:tick()
    self._step = self._step + 1
    local item = DROPS[self._step % #DROPS + 1]
    self._bag[item] = (self._bag[item] or 0) + 1
    self._recent[#self._recent + 1] = { item = item, price = PRICES[item] }

    local worth = 0
    for name, count in pairs(self._bag) do
        worth = worth + PRICES[name] * count
    end
    self.worth = worth

    if self._step % 20 == 0 then
        table.sort(self._recent, function(a, b)
            return a.price > b.price
        end)
        self.best = string.format("%s (%d)", self._recent[1].item, self._recent[1].price)
        self._recent = {}
    end
end

return M
