local M = {}

for _, phase in ipairs({ "tick", "physicsTick", "postPhysics" }) do
    M[phase] = function()
        print(phase)
    end
end
-- expect: tick
-- expect: physicsTick
-- expect: postPhysics

return M
