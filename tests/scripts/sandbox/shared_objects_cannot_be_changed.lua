local M = {}

M._library = math

local function try_to_change(object, key)
    pcall(rawset, object, key, "changed")
    pcall(table.move, { "changed" }, 1, 1, 1, object)
    assert(not pcall(setmetatable, object, {}))
    assert(not pcall(function()
        object[key] = "changed"
    end))
    for _, tried in ipairs({ key, 1 }) do
        local _, held = pcall(rawget, object, tried)
        assert(held ~= "changed")
    end
end

function M:init()
    if self:name() ~= "subject" then return end
    for _, object in pairs(_G) do
        if type(object) == "table" then try_to_change(object, next(object) or "key") end
    end
    try_to_change(getmetatable(""), "__index")
    try_to_change(getmetatable("").__index, "upper")
    try_to_change(vec3(), "dot")
    try_to_change(self:parent(), "name")
    for _, object in ipairs({ self, vec3(), quat.new(), self:parent(), self:after(1, print), math, Node }) do
        assert(type(getmetatable(object)) ~= "table")
    end

    self:create("again.toml", { ["_library/floor"] = "changed" })
    print(_G.math.floor(1.5), ("a"):upper()) -- expect: 1	A
end

return M
