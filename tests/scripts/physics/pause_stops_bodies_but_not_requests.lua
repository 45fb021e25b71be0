-- frames: 40
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local ball = self:create("RigidBody", { velocity = vec3(60, 0, 0) })
    Time.pause()
    toast.waitFrames(1)
    local wall = self:create("StaticBody", { position = vec3(0, 9, 0) })
    for _ = 1, 10 do
        ball:addForce(vec3(1000, 0, 0))
        toast.waitFrames(1)
    end
    check.near(ball.position.x, 1)
    assert(lab.below(0, 9).node == wall)
    Time.resume()
    Time.scale(0.5)
    toast.waitFrames(11)
    check.near(ball.position.x, 6)
    Time.scale(3)
    toast.waitFrames(3)
    check.near(ball.position.x, 12)
end) -- expect: done
