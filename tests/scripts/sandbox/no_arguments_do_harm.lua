-- Calls every function that a script can reach with seeded choices of awkward arguments. The process must live, and
-- no key of the runtime's may reach a metamethod, a result or an error.
-- type: Probe
-- frames: 2
-- more problems: allowed
local M = {}

M.group = { list = { 1, 2 } }

local CALLS_OF_EACH = 120
---These would end the test, or take as long as a huge argument says.
local SKIPPED = { quit = true, changeScene = true, remove = true, enabled = true, move = true, collectgarbage = true }
local METHODS = [[name uid exists parent children find search create call post setParent tag hasTag addDependsOn
    removeDependsOn interactsWith connect disconnect emit listen start after every lookAt forward snapshot hurt echo]]
local FIELDS = "position rotation world_scale health count small big label tint buddy icon numbers points words group"

local leak

local function inspect(...)
    for _, value in pairs({ ... }) do
        if type(value) == "string" and value:find(("%x"):rep(24)) then leak = value end
    end
end

local function new_spy(metatable)
    for event in ("index newindex eq lt le call concat add"):gmatch("%a+") do
        metatable["__" .. event] = inspect
    end
    return setmetatable({}, metatable)
end

local function awkward_values(self)
    local reference, gone, nan = self:find("subject"), self._gone, 0 / 0
    local cyclic = {}
    cyclic[cyclic] = cyclic
    -- stylua: ignore
    return {
        0, 1, -1, 0.5, nan, math.huge, -math.huge, 2 ^ 31, -2 ^ 31, 2 ^ 53, 1e308, true, false,
        "", "x", "Node", "position", "%", "\0", "../..", "node://", "12",
        {}, { 1, 2, nan }, cyclic, new_spy({}), new_spy(new_spy({})), setmetatable({}, new_spy({})), inspect,
        vec2(nan), vec3(nan), vec3(math.huge), vec3(1), quat.new(), color4(1), coroutine.create(inspect),
        self, reference, gone, reference.group, self.numbers, self:snapshot(), self:after(9, inspect),
        toast.load("again.toml"), Node, math, (coroutine.running()),
    }
end

local function reachable_functions(self)
    local functions, names = {}, {}
    local function add(owner, name, value)
        if type(value) ~= "function" or SKIPPED[name] or value == print or value == warn then return end
        names[#names + 1], functions[owner .. name] = owner .. name, value
    end
    for global, value in pairs(_G) do
        add("", global, value)
        for name, member in pairs(type(value) == "table" and global ~= "_G" and value or {}) do
            if member ~= toast.trace and member ~= toast.error then add(global, name, member) end
        end
    end
    for name in METHODS:gmatch("%a+") do
        add("node", name, self[name])
    end
    local objects = { vec3(), quat.new(), color4(), toast.load("again.toml"), self:after(9, inspect) }
    for name in ("dot lerp clamp cross angle slerp inverse toEuler vec3 path data cancel"):gmatch("%w+") do
        for index, object in ipairs(objects) do
            add(index, name, object[name])
        end
    end
    -- stylua: ignore
    for index, operation in ipairs({
        function(a, b) return a[b] end, function(a, b, c) a[b] = c end, function(a, b, c) a[b].x = c end,
        function(a, b) return a + b end, function(a, b) return a * b end, function(a, b) return a .. b end,
        function(a, b) return a == b, a < b end, function(a, b) return #a, a // b end, function(a, b) return a & b end,
        function(a, b) return pairs({})(a, b) end, function(a, b) return a(b) end,
    }) do
        add("operator", index, operation)
    end
    for field in FIELDS:gmatch("%S+") do
        add("field", field, function(value, key)
            pcall(function()
                self[field][key] = value
            end)
            self:find("subject")[field] = value
        end)
    end
    table.sort(names)
    return names, functions
end

function M:init()
    self._gone = self:create("Node3D")
    self._gone:remove()
end

function M:tick()
    if Time.frame() > 0 then return end
    local seed = 1
    local names, functions = reachable_functions(self)
    for _, name in ipairs(names) do
        local values = awkward_values(self)
        local function any()
            seed = seed * 16807 % 2147483647
            return values[seed % (#values + 3) + 1]
        end
        for call = 1, CALLS_OF_EACH do
            local first = call % 2 == 0 and name:find("^node") and self or any()
            inspect(pcall(functions[name], first, any(), any(), any()))
        end
        self:find("subject").group = { list = { 1, 2 } }
        assert(not leak, name)
    end
    print(#names > 150) -- expect: true
end

return M
