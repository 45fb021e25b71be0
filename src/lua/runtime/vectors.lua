-- The vector, quaternion and colour types, by name.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local quaternions = require("quaternions")

---@type table<string, FloatType>
local vectors = {
    vec2 = host.load("vector")("vec2", "x", "y"),
    vec3 = host.load("vector")("vec3", "x", "y", "z"),
    vec4 = host.load("vector")("vec4", "x", "y", "z", "w"),
    quat = host.load("vector")("quat", "x", "y", "z", "w"),
    color3 = host.load("vector")("color3", "r", "g", "b"),
    color4 = host.load("vector")("color4", "r", "g", "b", "a"),
}
local vec3, vec4 = vectors.vec3.make, vectors.vec4.make

function vectors.color3.methods.vec3(c)
    return (vec3(c.r, c.g, c.b))
end
function vectors.color3.methods.vec4(c)
    return (vec4(c.r, c.g, c.b, 1))
end
function vectors.color4.methods.vec3(c)
    return (vec3(c.r, c.g, c.b))
end
function vectors.color4.methods.vec4(c)
    return (vec4(c.r, c.g, c.b, c.a))
end
quaternions.specialize(vectors.quat, vectors.vec3)

for _, float_type in pairs(vectors) do
    ffi.metatype(float_type.ctype, float_type.metatable)
end

return vectors
