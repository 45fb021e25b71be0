-- frames: 3
local check = require("check")
local lab = require("lab")

return lab.test(function(self)
    local cart = self:create("Node3D")
    local body = cart:create("RigidBody")
    local nan = 0 / 0
    for _ = 1, 2 do -- Before it is simulated, and after.
        for _, case in ipairs({
            { "radius", 0, "radius: must be from 0.0001 to 1e+06, not 0" },
            { "size", vec3(1, 0, 1), "size: must be from 0.0001 to 1e+06 on each axis, not vec3(1, 0, 1)" },
            { "mass", -1, "mass: must be from 1e-06 to 1e+12, not -1" },
            { "friction", nan, "friction: must be from 0 to 1000, not nan" },
            { "restitution", 2, "restitution: must be from 0 to 1" },
            { "shape", "cone", 'shape: must be "sphere", "box" or "capsule", not "cone"' },
            { "position", vec3(nan, -nan, 0), "not vec3(nan, nan, 0)" },
            { "world_position", vec3(math.huge, 0, 0), "world_position: must be" },
            { "rotation", quat.new(0, 0, 0, 0), "is no rotation" },
            { "scale", vec3(1, 1, 0), "a size of zero" },
            { "velocity", vec3(0, math.huge, 0), "velocity: must be" },
            { "angular_velocity", vec3(0, 0, nan), "angular_velocity: must be" },
            { "layer", -1, "layer: -1 is not within" },
            { "mass", "heavy", "mass takes number, not string" },
        }) do
            local field, value, message = table.unpack(case)
            local before = body[field]
            check.fails(function()
                body[field] = value
            end, "main.lua:29:", message)
            assert(body[field] == before, field)
            check.fails(function()
                self:create("RigidBody", { [field] = value })
            end, "main.lua:33:", message)
        end
        check.fails(function()
            cart.position = vec3(0, nan, 0)
        end, "main.lua:37:", "position: must be")
        check.fails(function()
            body:addForce(vec3(nan, 0, 0))
        end, "main.lua:40:", "a force must be")
        check.fails(function()
            body:addImpulse(1)
        end, "argument 1 of addImpulse takes vec3")
        check.fails(function()
            body.addForce(cart, vec3(1, 0, 0))
        end, "addForce belongs to RigidBody")
        toast.waitFrames(1)
    end
    lab.near(body.position, vec3(0, 0, 0), 0.01)
end) -- expect: done
