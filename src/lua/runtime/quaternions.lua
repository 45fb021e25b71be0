-- What makes a quaternion of a type of four floats. Angles are in degrees.
local ffi = require("ffi")
local values = require("values")

local istype, expect = ffi.istype, values.expect
local sqrt, sin, cos, atan2, deg = math.sqrt, math.sin, math.cos, math.atan2, math.deg
local HALF_RADIANS = math.pi / 360

local quaternions = { library = {} }

---@param quat FloatType
---@param vec3 FloatType
function quaternions.specialize(quat, vec3)
    local Quat, Vec3, parts, axes = quat.ctype, vec3.ctype, quat.components, vec3.components
    local methods, library = quat.methods, quaternions.library
    local dot = methods.dot
    for name in pairs(methods) do
        if name ~= "dot" and name ~= "length" then methods[name] = nil end
    end
    quat.metatable.__add, quat.metatable.__sub, quat.metatable.__div = nil, nil, nil

    local function rotate(q, v)
        local x, y, z, w = parts(q)
        local tx, ty, tz = 2 * (y * v.z - z * v.y), 2 * (z * v.x - x * v.z), 2 * (x * v.y - y * v.x)
        return (Vec3(v.x + w * tx + y * tz - z * ty, v.y + w * ty + z * tx - x * tz, v.z + w * tz + x * ty - y * tx))
    end

    function quat.metatable.__mul(a, b)
        if istype(Vec3, b) then return (rotate(a, b)) end
        local ax, ay, az, aw = parts(a)
        local bx, by, bz, bw = parts(b)
        local x, y = aw * bx + ax * bw + ay * bz - az * by, aw * by + ay * bw + az * bx - ax * bz
        return (Quat(x, y, aw * bz + az * bw + ax * by - ay * bx, aw * bw - ax * bx - ay * by - az * bz))
    end

    local function normalized(x, y, z, w)
        local square = (x * x + y * y) + (z * z + w * w)
        if square == 0 then return (Quat(0, 0, 0, 1)) end
        local scale = 1 / sqrt(square)
        return (Quat(x * scale, y * scale, z * scale, w * scale))
    end

    function methods.normalize(q)
        return (normalized(parts(q)))
    end

    function methods.inverse(q)
        local x, y, z, w = parts(q)
        local square = x * x + y * y + z * z + w * w
        return (Quat(-x / square, -y / square, -z / square, w / square))
    end

    ---Takes the shorter way round.
    function methods.slerp(a, b, t)
        expect(t, "number", "slerp")
        local cosine = dot(a, b)
        local side = cosine < 0 and -1 or 1
        local from, to = 1 - t, t
        if cosine * side < 1 - 1e-6 then
            local angle = math.acos(cosine * side)
            from, to = sin(from * angle), sin(to * angle)
        end
        to = to * side
        return (normalized(a.x * from + b.x * to, a.y * from + b.y * to, a.z * from + b.z * to, a.w * from + b.w * to))
    end

    function methods.toEuler(q)
        local x, y, z, w = parts(q)
        local sine = 2 * (w * y - x * z) / (x * x + y * y + z * z + w * w)
        if math.abs(sine) > 1 - 1e-7 then -- X and Z now turn about one axis, so all of the turn is given to X.
            return (Vec3(deg(2 * atan2(w < 0 and -x or x, math.abs(w))), sine > 0 and 90 or -90, 0))
        end
        local about_x = atan2(2 * (y * z + w * x), w * w - x * x - y * y + z * z)
        local about_z = atan2(2 * (x * y + w * z), w * w + x * x - y * y - z * z)
        return (Vec3(deg(about_x), deg(math.asin(sine)), deg(about_z)))
    end

    function library.identity()
        return (Quat(0, 0, 0, 1))
    end
    function library.new(x, y, z, w)
        return x == nil and Quat(0, 0, 0, 1) or quat.new(x, y, z, w)
    end

    function library.angleAxis(degrees, axis)
        expect(degrees, "number", "angleAxis")
        local x, y, z = axes(axis)
        local square, half = x * x + y * y + z * z, degrees * HALF_RADIANS
        if square == 0 then return (Quat(0, 0, 0, 1)) end
        local scale = sin(half) * (1 / sqrt(square))
        return (Quat(x * scale, y * scale, z * scale, cos(half)))
    end

    ---Turns about X, then Y, then Z. Takes a vec3 or three numbers.
    function library.fromEuler(x, y, z)
        x, y, z = axes(y == nil and x or vec3.new(x, y, z))
        local sx, sy, sz = sin(x * HALF_RADIANS), sin(y * HALF_RADIANS), sin(z * HALF_RADIANS)
        local cx, cy, cz = cos(x * HALF_RADIANS), cos(y * HALF_RADIANS), cos(z * HALF_RADIANS)
        local qx, qy = sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz
        return (Quat(qx, qy, cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz))
    end
end

return quaternions
