local check = require("check")

local M = {}

function M:init()
    local zero, up = vec3(0, 0, 0), vec3(0, 0, 1)
    for message, query in pairs({
        ["direction must not be zero"] = { Physics.raycast, zero, zero, 1 },
        ["distance must be"] = { Physics.raycast, zero, up, -1 },
        ["origin must be"] = { Physics.raycast, up / 0, up, 1 },
        ["argument 3 of raycast takes number, not nil"] = { Physics.raycast, zero, up },
        ['no field "ignor"; did you mean "ignore"'] = { Physics.raycast, zero, up, 1, { mask = 1, ignor = self } },
        ["mask takes int"] = { Physics.raycast, zero, up, 1, { mask = 0.5 } },
        ["ignore takes node"] = { Physics.raycast, zero, up, 1, { ignore = "floor" } },
        ["takes QueryFilter, not Node3D"] = { Physics.raycast, zero, up, 1, self },
        ["raycast takes 4 arguments"] = { Physics.raycast, zero, up, 1, {}, 5 },
        ["radius must be"] = { Physics.overlapSphere, zero, 0 },
        ["size must be"] = { Physics.overlapBox, zero, up },
    }) do
        check.fails(function()
            query[1](table.unpack(query, 2))
        end, "main.lua:21:", message)
    end
    print("done") -- expect: done
end

return M
