local ffi = require("ffi")
local host = require("host") --[[@as Host]]
local access = require("access")
local faults = require("faults")
local tables = require("tables")
local values = require("values")
local wire = require("wire")

local KIND, UID, SERVICES = values.KIND, wire.UID, host.services

local assets = {}
local methods = {}

local function describe(asset)
    values.expect(asset, "asset", "an asset's method")
    local path, type_name, has_value = wire.ask(SERVICES.describe_asset, 0, 0, asset)
    return path, type_name, has_value
end

function methods.path(asset)
    return (describe(asset))
end
function methods.type(asset)
    return (select(2, describe(asset)))
end
function methods.hasValue(asset)
    return (select(3, describe(asset)))
end
function methods.uid(asset)
    return describe(asset) and asset[UID]
end

---A read-only view of `value`. If `view` is an earlier one it is filled anew, since scripts may be holding it.
local function protect(value, name, view)
    if type(value) ~= "table" then return value end
    if type(view) ~= "table" then view = tables.read_only({}, name) end
    local shown = debug.getmetatable(view).__index
    for key in pairs(shown) do
        if value[key] == nil then shown[key] = nil end
    end
    for key, member in pairs(value) do
        shown[key] = protect(member, name, shown[key])
    end
    return view
end

local contents = {}

local function fetch(asset)
    local name = "the data of " .. describe(asset)
    contents[asset] = protect(wire.ask(SERVICES.asset_data, 0, 0, asset), name, contents[asset])
end

function methods.data(asset)
    if contents[asset] == nil then fetch(asset) end
    return contents[asset]
end

---Its file has been read again.
---@param asset any
function assets.refresh(asset)
    if contents[asset] ~= nil then fetch(asset) end
end

---@type any
local Asset = ffi.metatype(ffi.typeof("struct { double $; }", UID), {
    __index = function(_, key)
        return key == KIND and "asset" or methods[key]
    end,
    __newindex = function()
        faults.fail("an asset is read-only")
    end,
    __tostring = function(asset)
        return (("%s(%s)"):format(asset:type(), asset:path()))
    end,
})

local by_uid, by_path = {}, {}

function wire.asset_of(uid)
    by_uid[uid] = by_uid[uid] or Asset(uid)
    return by_uid[uid]
end

---@param path string
---@return any
function assets.load(path, ...)
    if by_path[path] then return by_path[path] end
    values.expect(path, "string", "toast.load")
    local asset = wire.ask(SERVICES.load_asset, 0, 0, path)
    if not asset then
        access.be_alone()
        local frame = faults.script_frame() or { source = "@", currentline = 0 }
        asset = wire.ask(SERVICES.load_asset, 0, 1, path, frame.source:sub(2), frame.currentline)
    end
    by_path[path] = asset
    return asset
end

return assets
