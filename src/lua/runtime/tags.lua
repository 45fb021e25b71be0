-- Finding nodes by tag, as of the frame's start.
local host = require("host") --[[@as Host]]
local access = require("access")
local fail = require("faults").fail
local native = require("native")
local new_table = require("table.new")
local references = require("references")
local values = require("values")
local vec3 = require("vectors").vec3
local wire = require("wire")

local port, find_tagged, reference_to, expect = native.port, native.calls.find_tagged, references.to, values.expect
local ALL, WITHIN, NEAREST = native.Find.ALL, native.Find.WITHIN, native.Find.NEAREST

local tags = {}

local function find(how, subject, tag, position, radius, ...)
    expect(tag, "string", subject)
    expect(position, "vec3", subject)
    expect(radius, "number", subject)
    if radius ~= radius then fail("%s takes a radius that is a number", subject) end
    local x, y, z = vec3.components(position)
    local count = find_tagged(port, how, tag, #tag, x, y, z, radius)
    if count >= 0 then return count end
    access.be_alone() -- The name was computed, so loading the script did not see this coming.
    wire.ask(host.services.track_positions, 0, 0)
    return (find_tagged(port, how, tag, #tag, x, y, z, radius))
end

local function list(count)
    local nodes = new_table(count, 0)
    for index = 1, count do
        nodes[index] = reference_to(port.found[index - 1])
    end
    return nodes
end

function tags.tagged(tag)
    expect(tag, "string", "toast.tagged")
    return (list(find_tagged(port, ALL, tag, #tag, 0, 0, 0, 0)))
end

function tags.within(tag, position, radius, ...)
    return (list(find(WITHIN, "toast.within", tag, position, radius)))
end

function tags.nearest(tag, position, radius, ...)
    if find(NEAREST, "toast.nearest", tag, position, radius or math.huge) == 0 then return nil end
    return (reference_to(port.found[0]))
end

return tags
