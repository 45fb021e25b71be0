-- Runs a script's file apart from any node, and reports what its table holds. schema_reader.cpp takes it from there.
local check_loop = require("watchdog").check_loop
local inheritance = require("inheritance")
local instances = require("instances")
local modules = require("modules")
local tables = require("tables")
local values = require("values")

local MARKS = values.MARKS
local DEEPEST_GROUP = 2

local inspection = {}

local function marker_of(value)
    return type(value) == "table" and rawget(value, MARKS) or nil
end

---The type of a single value, or nil for a table that is not a marker.
local function type_of(value)
    return marker_of(value) or type(value) ~= "table" and values.kind_of(value) or nil
end

local function describe_array(path, items, size)
    local item_type = type_of(items[1])
    for index = 1, size do
        local own_type = type_of(items[index])
        if not own_type then return { path = path, refusal = "it is an array of tables" } end
        if own_type == "function" or own_type == "thread" then
            return { path = path, refusal = "it is an array that holds a " .. own_type }
        end
        if own_type ~= item_type then
            return { path = path, refusal = ("it is a mixed array, of %s and %s"):format(item_type, own_type) }
        end
    end
    return { path = path, array = true, marker = marker_of(items[1]), value = items }
end

local describe_group

local function describe(findings, path, value, depth)
    if type(value) ~= "table" or marker_of(value) then
        return { path = path, marker = marker_of(value), value = value }
    end
    local named, count = 0, 0
    for key in tables.raw_pairs(value) do
        check_loop()
        named, count = named + (type(key) == "string" and 1 or 0), count + 1
    end
    if count == 0 then return { path = path, refusal = "an empty table does not tell the type of its items" } end
    if named == 0 and count == tables.length(value) then return describe_array(path, value, count) end
    if named < count then return { path = path, refusal = "it is neither a plain array nor a group of named keys" } end
    if depth > DEEPEST_GROUP then return { path = path, refusal = "it is nested deeper than a subgroup" } end
    describe_group(findings, path .. "/", value, depth + 1)
end

local function note_markers(findings, path, value)
    if marker_of(value) or type(value) == "table" and marker_of(rawget(value, 1)) and #value == 1 then
        table.insert(findings.markers, path)
    end
end

function describe_group(findings, prefix, group, depth)
    for key, value in tables.raw_pairs(group) do
        check_loop()
        local is_named = type(key) == "string" and not key:find("/", 1, true)
        if is_named then note_markers(findings, prefix .. key, value) end
        if is_named and key:sub(1, 1) ~= "_" and type(value) ~= "function" and type(value) ~= "thread" then
            local finding = describe(findings, prefix .. key, value, depth)
            findings.variables[#findings.variables + 1] = finding
        end
    end
end

---What a base has that could not be exported stays the base's, and is no cause for a warning.
local function can_export(key, value)
    if not inheritance.is_data(value, DEEPEST_GROUP + 1) then return false end
    local trial = { variables = {}, markers = {} }
    describe_group(trial, "", { [key] = value }, 1)
    for _, finding in ipairs(trial.variables) do
        if finding.refusal then return false end
    end
    return #trial.variables > 0
end

---The keys of a script's table that may be variables, with those that it inherits, and their values.
local function gather_members(findings, self)
    local members, ancestors, is_ancestor = {}, inheritance.ancestors_of(self)
    for key, value in next, self do
        if type(key) == "string" then findings.keys[key] = true end
        if not is_ancestor[value] then members[key] = value end
    end
    for _, base in ipairs(inheritance.bases_of(self)) do
        for key in next, base do
            if not findings.keys[key] and can_export(key, self[key]) then
                findings.keys[key], members[key] = "inherited", self[key]
            end
        end
    end
    for index = #ancestors, 1, -1 do
        findings.bases[#findings.bases + 1] = modules.path_of(ancestors[index])
    end
    return members
end

---@param script integer
---@return table
function inspection.inspect(script)
    local self = instances.run_file(instances.script(script))
    local findings = { variables = {}, markers = {}, keys = {}, functions = {}, bases = {} }
    describe_group(findings, "", gather_members(findings, self), 1)
    for _, phase in ipairs(instances.PHASES) do
        if type(self[phase]) == "function" then table.insert(findings.functions, phase) end
    end
    return findings
end

jit.off(true, true)

return inspection
