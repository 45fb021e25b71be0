-- frames: 3
local M = {}

function M:tick()
    while true do -- expect error: spinner_1 ... on this node
    end
end
-- expect error anywhere: spinner_3 ... on every node
-- expect warning anywhere: repeated 1 more time

return M
