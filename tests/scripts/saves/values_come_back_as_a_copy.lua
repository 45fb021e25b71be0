-- frames: 2
local M = {}

function M:tick()
    if Time.frame() == 0 then
        local game = {
            1,
            false,
            "\0\255",
            third = 1 / 3,
            far = math.huge,
            at = vec3(1, 2, 3),
            deep = { [2.5] = color3(1, 0, 0) },
        }
        toast.store("game", game)
        game.third = 0
        toast.restore("game").third = 0
    end
    local game = toast.restore("game")
    assert(game[1] == 1 and game[2] == false and game[3] == "\0\255" and game.third == 1 / 3 and game.far == math.huge)
    assert(game.at == vec3(1, 2, 3) and game.deep[2.5] == color3(1, 0, 0) and toast.restore("other") == nil)
    if Time.frame() == 1 then
        print("done") -- expect: done
    end
end

return M
