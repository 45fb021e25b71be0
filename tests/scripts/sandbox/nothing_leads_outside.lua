local M = {}

function M:tick()
    local ABSENT = "io package ffi jit bit dofile loadfile loadstring getfenv setfenv module newproxy"
    for name in ABSENT:gmatch("%a+") do
        assert(_G[name] == nil and load("return " .. name)() == nil, name)
        assert(not pcall(require, name), name)
    end
    assert(not (os.getenv or os.execute or os.exit or os.remove or string.dump or ("").dump))
    assert(next(debug) == "traceback" and next(debug, "traceback") == nil)

    for _, text in ipairs({ "return 1LL", "return 1ULL", "return 1i", "end, __import, function()" }) do
        assert(load(text) == nil, text)
    end
    assert(load("return __import")() == nil)

    local trace = select(2, xpcall(vec3, debug.traceback, "x"))
    assert(trace:find("main.lua") and not trace:find("tutti"), trace)
    print("sealed") -- expect: sealed
end

return M
