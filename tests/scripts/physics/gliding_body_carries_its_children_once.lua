-- frames: 190
local lab = require("lab")

local function loaded_deck(parent, x)
    local fields = { shape = "box", size = vec3(4, 4, 0.2), kinematic = true, position = vec3(x, 0, 0) }
    local deck = parent:create("RigidBody", fields)
    return deck, lab.crate(deck, vec3(0, 0, 0.6))
end

return lab.test(function(self)
    local deck, crate = loaded_deck(self, 0)
    local mast = deck:create("StaticBody", { position = vec3(-5, 0, 0) })
    local ship = self:create("Node3D")
    local _, cargo = loaded_deck(ship, 10)
    local worn_deck, barrel = loaded_deck(self, 20)
    local driven_deck, model = loaded_deck(self, 30)
    local turned_deck, walker = loaded_deck(self, 40)
    toast.waitFrames(60)
    driven_deck.velocity = vec3(0, 1, 0)
    for frame = 1, 120 do
        for _, moved in ipairs({ deck, ship, worn_deck, turned_deck }) do
            moved.position = moved.position + vec3(0, 1 / 60, 0)
        end
        walker.rotation = quat.angleAxis(frame / 10, vec3(0, 0, 1))
        worn_deck.size = vec3(4 - frame / 1000, 4, 0.2)
        toast.waitFrames(1)
    end
    lab.near(model.world_position.y, 1.9, 0.05)
    for _, rider in ipairs({ crate, cargo, barrel }) do
        lab.near(rider.world_position.y, model.world_position.y, 0.02)
    end
    lab.near(walker.world_position.y, 1.9, 0.1)
    lab.near(walker:forward().x, -math.sin(math.rad(12)), 0.02)
    assert(lab.below(-5, 2).node == mast)

    deck.position = vec3(0, 502, 0) -- A jump takes it along.
    toast.waitFrames(1)
    lab.near(crate.world_position.y, 501.9, 0.1)
    deck.position = vec3(0, 503, 0)
    deck:sleep()
    toast.waitFrames(1)
    lab.near(crate.world_position.y, 502.9, 0.1)
end) -- expect: done
