-- frames: 260
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local deck = self:create("RigidBody", { shape = "box", size = vec3(9, 9, 1), kinematic = true })
    local rider = lab.crate(self, vec3(0, 0, 1))
    toast.waitFrames(50)
    assert(deck.sleeping and rider.sleeping and deck.position == vec3(0, 0, 0))
    Time.scale(2) -- Two steps for each move.
    toast.waitFrames(1)
    for _ = 1, 60 do
        deck.position = deck.position + vec3(Time.delta(), 0, 0)
        toast.waitFrames(1)
    end
    check.near(deck.position.x, 2)
    lab.near(rider.velocity.x, 1, 0.01)

    deck.velocity, deck.angular_velocity = vec3(0, 0, 1), vec3(0, 0, math.pi / 4)
    deck:addImpulse(vec3(100, 0, 0))
    toast.waitFrames(60)
    check.near(deck.position, vec3(2, 0, 2))
    check.near(deck:forward(), vec3(-1, 0, 0))
    lab.near(rider.position.z, 3, 0.05)

    deck.position = vec3(2, 0, 500) -- Too far to sweep.
    toast.waitFrames(1)
    assert(rider.velocity:length() < 3)
end) -- expect: done
