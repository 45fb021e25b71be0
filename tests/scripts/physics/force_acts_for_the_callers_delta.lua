-- frames: 60
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    for _, scale in ipairs({ 1, 0.25, 4 }) do
        Time.scale(scale)
        toast.waitFrames(1)
        local ball = self:create("RigidBody", { mass = 2, position = vec3(0, 100 * scale, 0) })
        for _ = 1, 4 / scale do
            ball:addForce(vec3(30, 0, 0))
            toast.waitFrames(1)
        end
        toast.waitFrames(4)
        check.near(ball.velocity.x, 30 / 2 * 4 / 60)
    end
end) -- expect: done
