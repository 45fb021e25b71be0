local M = {}

function M:init()
    print(3.0, 2 ^ 53, 1e15 .. "", 0 * -1, 2 ^ 54) -- expect: 3	9007199254740992	1000000000000000	0	1.8014398509482e+16
    print(math.type(3.0), math.type(2 ^ 54), math.maxinteger) -- expect: integer	float	9007199254740992
    print(0 / 0, -1 / 0, 0.1 * 3 * 10, "at " .. vec2(1, 2)) -- expect: nan	-inf	3	at vec2(1, 2)
end

return M
