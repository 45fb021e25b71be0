-- A grazer or a hunter: their prefabs set the variables that tell them apart.
--
-- An animal sees others through tags and snapshots and acts on them with `post`. None of those waits for another
-- lane, so all animals tick in parallel.
local field = require("lib.field")

local BITE_REACH = 0.5
local ENERGY_TO_BREED = 2

---@class Animal : Node3D
local M = {}

---Its own tag, and what its young are.
---@choices grazer hunter
M.species = "grazer"
---Metres a second.
---@range 0 30
M.speed = 8.0
---It starves at 0, and breeds at 2.
---@range 0 2
M.energy = 1.0
---It does not breed with another of its species within this many metres.
---@range 0 20
M.territory = 0.0

M.diet = {
    ---The tag of what it eats.
    ---@choices grass grazer
    food = "grass",
    ---Metres at which it notices food.
    ---@range 0 20
    sight = 3.0,
    ---Energy lost a second.
    ---@range 0 5
    hunger = 0.6,
    ---Seconds after a meal in which it ignores food.
    ---@range 0 5
    digestion = 0.1,
}

M.fear = {
    ---The tag of what it runs from.
    enemy = "",
    ---Metres at which it runs; 0 for an animal that fears nothing.
    ---@range 0 20
    distance = 0.0,
}

M._heading = vec3(0, 1, 0)
M._is_digesting = false

function M:begin()
    self.energy = self.energy * (0.5 + math.random()) -- Or a whole generation would starve in one frame.
    self:turn()
    self:every(0.5 + math.random(), self.turn)
end

function M:tick()
    self.energy = self.energy - self.diet.hunger * Time.delta()
    if self.energy <= 0 then
        self:remove()
        return
    end

    local step = self.speed * Time.delta()
    local food = not self:flee() and self:find_food()
    if food then
        self:go_for(food, step)
    else
        self.position = field.wrap(self.position + self._heading * step)
    end
end

function M:turn()
    self._heading = field.random_direction()
end

---Turns away from the nearest enemy.
---@return boolean is_fleeing
function M:flee()
    local enemy = self.fear.distance > 0 and toast.nearest(self.fear.enemy, self.position, self.fear.distance)
    if not enemy then return false end
    self._heading = (self.position - enemy:snapshot().position):normalize()
    return true
end

---@return Edible?
function M:find_food()
    if self._is_digesting then return nil end
    return toast.nearest(self.diet.food, self.position, self.diet.sight)
end

---Runs at the food, and bites it once in reach.
---@param food Edible
---@param step number metres that it can cover in this frame
function M:go_for(food, step)
    local goal = food:snapshot().position
    self.position = self.position:moveToward(goal, step)
    if self.position:distance(goal) <= BITE_REACH then food:post("bitten", self) end
end

---@param nourishment number
function M:feed(nourishment)
    self.energy = math.min(self.energy + nourishment, ENERGY_TO_BREED)
    self._is_digesting = true
    self:after(self.diet.digestion, self.grow_hungry)

    if self.energy == ENERGY_TO_BREED and not self:is_crowded() then
        self.energy = self.energy / 2
        toast.send("Birth", { species = self.species, position = self.position })
    end
end

function M:grow_hungry()
    self._is_digesting = false
end

---@return boolean
function M:is_crowded()
    return self.territory > 0 and #toast.within(self.species, self.position, self.territory) > 1
end

return M
