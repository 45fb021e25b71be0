-- `node:snapshot()`: a view of the node's Pose, which is constant for the frame, so any lane may read it at any time.
local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local access = require("access")
local fail = require("faults").fail
local methods = require("methods")
local references = require("references")
local values = require("values")
local vectors = require("vectors")
local wire = require("wire")
local world = require("native").world

local slot_of, load_vec3, load_quat = access.slot_of, vectors.vec3.load, vectors.quat.load
local KIND, SLOT, GENERATION = values.KIND, references.SLOT, references.GENERATION

local function pose_of(snapshot)
    local pose = world.poses[snapshot[SLOT]]
    if pose.generation ~= snapshot[GENERATION] then
        slot_of(references.to_gone(snapshot[SLOT], snapshot[GENERATION]))
    end
    return pose
end

local metatable = {}

function metatable.__index(snapshot, key)
    if key == KIND then return "snapshot" end
    if key == "position" or key == "m_position" then return (load_vec3(pose_of(snapshot)["local"], 0)) end
    if key == "rotation" or key == "m_rotation" then return (load_quat(pose_of(snapshot)["local"], 3)) end
    if key == "scale" or key == "m_scale" then return (load_vec3(pose_of(snapshot)["local"], 7)) end
    if key == "world_position" or key == "m_world_position" then return (load_vec3(pose_of(snapshot).world, 0)) end
    if key == "world_rotation" or key == "m_world_rotation" then return (load_quat(pose_of(snapshot).world, 3)) end
    if key == "world_scale" or key == "m_world_scale" then return (load_vec3(pose_of(snapshot).world, 7)) end
    fail("a snapshot holds only a transform, and no %q", tostring(key))
end

function metatable.__newindex()
    fail("a snapshot is read-only")
end
function metatable.__tostring()
    return "snapshot"
end

---@type any
local Snapshot = ffi.metatype(ffi.typeof("struct { int32_t $, $; }", SLOT, GENERATION), metatable)

function methods.special.snapshot()
    return function(target, ...)
        local slot = slot_of(target)
        if world.poses == nil then -- The name was computed, so loading the script did not see this coming.
            access.be_alone()
            wire.ask(host.services.keep_poses, 0, 0)
        end
        local generation = world.poses[slot].generation
        if generation == 0 then fail("only a Node3D has a snapshot") end
        return (Snapshot(slot, generation))
    end
end
