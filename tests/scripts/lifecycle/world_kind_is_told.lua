local M = {}

function M:init()
    print(toast.worldKind()) -- expect: game
end

return M
