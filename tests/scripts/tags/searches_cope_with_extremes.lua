local M = {}

function M:init()
    self:parent():tag("dot")
    for _, x in ipairs({ 0, 1e30, -1e30, 0 / 0 }) do
        self:create("Node3D", { position = vec3(x, 0, 0) }):tag("dot")
    end
end

function M:tick()
    local origin = vec3(0, 0, 0)
    assert(
        #toast.tagged("none") == 0 and #toast.within("none", origin, 1) == 0 and toast.nearest("none", origin) == nil
    )
    assert(#toast.tagged("dot") == 5 and #toast.within("dot", origin, 0) == 1)
    assert(#toast.within("dot", origin, math.huge) == 3)
    assert(toast.nearest("dot", vec3(1e30, 0, 0)) == self:children()[2])
    print("done") -- expect: done
end

return M
