-- The source pass moves helpers out of their functions where no script could tell. These are the ways one might.
local M = {}

local calls = 0

local function sees_each_new_value()
    local scale = 2
    local function times(...)
        return scale * select("#", ...), ...
    end
    local first = times("a")
    scale = 10
    return first + times("a", "b") + times()
end

local function assigns_what_it_captured()
    local total = 0
    local function add(amount)
        total, calls = total + amount, calls + 1
    end
    add(1)
    add(2)
    return total
end

local function is_called_under_a_namesake()
    local word = "outer"
    local function read()
        return word
    end
    do
        local word = "inner" -- luacheck: no redefined
        return read() .. word
    end
end

local function is_kept(value)
    local function get()
        return value
    end
    return get
end

function M:writes_a_captured_vector()
    local point = self.position
    local function push()
        point.x = 5
    end
    push()
    return point.x
end

function M:init()
    print(sees_each_new_value(), assigns_what_it_captured(), calls) -- expect: 22	3	2
    print(is_called_under_a_namesake(), is_kept(1)() + is_kept(2)()) -- expect: outerinner	3
    print(self:writes_a_captured_vector(), self.position.x) -- expect: 5	0

    local quote = '"\\\n'
    local _, joined = pcall(function(left, right)
        return left .. quote .. right .. self:name()
    end, "<", ">")
    assert(joined == '<"\\\n>subject')

    local function fail()
        return self.absent.field -- expect error: attempt to index
    end
    fail()
end

return M
