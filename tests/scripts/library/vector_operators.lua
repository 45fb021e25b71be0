local M = {}

function M:init()
    for _, make in ipairs({
        function(n)
            return vec2(n, n)
        end,
        function(n)
            return vec3(n, n, n)
        end,
        function(n)
            return vec4(n, n, n, n)
        end,
    }) do
        local two = make(2)
        assert(two + two == make(4) and two - 1 == make(1) and 1 + two == make(3) and 1 - two == make(-1))
        assert(
            3 * two == make(6) and two * two == make(4) and 4 / two == two and two / two == make(1) and -two == make(-2)
        )
        assert(
            make(0):normalize() == make(0) and two:clamp(make(0), make(1)) == make(1) and two:length2() == two:dot(two)
        )
        assert(two ~= nil and two ~= 2)
    end
    assert(vec2(1, 2) ~= vec3(1, 2, 0) and vec3(0.1, 0, 0).x ~= 0.1)
    assert(tostring(vec3(1, 2.5, 0)) == "vec3(1, 2.5, 0)")
    print("done") -- expect: done
end

return M
