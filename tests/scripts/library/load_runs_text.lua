local M = {}

function M:init()
    print(load("return 7 // 2, ...")("given")) -- expect: 3	given

    local globals = { base = 2, vec3 = math.max }
    load("total = base + vec3(1, 5) function double() return 2 * total end", "sum", "t", globals)()
    print(globals.total, globals.double(), load("return print", "blind", "t", {})()) -- expect: 7	14	nil

    local pieces = { "return ", "'read'" }
    print(load(function()
        return table.remove(pieces, 1)
    end)()) -- expect: read

    print(load("x = = 1", "=typed")) -- expect like: nil ... typed:1:
    print(pcall(load("\nerror('late')", "typed"))) -- expect: false	typed:2: late
    print(load("return 1", "text", "b")) -- expect like: nil ... text chunk
    print(load("\27LJ")) -- expect like: nil ... binary chunk
    print(load((" "):rep(2 ^ 20 + 1))) -- expect like: nil ... 1 MiB
end

return M
