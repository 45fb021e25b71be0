local M = {}

function M:tick()
    for _, other in ipairs({ self:find("near"), self:find("node://world/far") }) do
        for _, value in ipairs({
            false,
            1.5,
            "a\0b",
            vec2(1, 2),
            vec3(1, 2, 3),
            quat.identity(),
            color4(1, 0, 0, 1),
            other,
        }) do
            assert(other:mirror(value) == value and other:call("mirror", value) == value, tostring(value))
        end
        assert(other:mirror(self):name() == "pair")
    end
    print("done") -- expect: done
end

return M
