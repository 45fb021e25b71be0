local check = require("check")
local M = {}

function M:tick()
    print(("key = value"):match("^(%w+)%s*=%s*(%w+)$")) -- expect: key	value
    print(("hello"):find("()ll()")) -- expect: 3	4	3	5
    print(("a.b"):find(".", 1, true), ("abc"):find("", 5), ("a)"):find(")")) -- expect: 2	nil	2	2
    print(("f(a(b)c)d"):match("%b()"), ("THE (quick) fox"):match("%f[%l]%l+")) -- expect: (a(b)c)	quick
    print(([[say "it's"]]):match("([\"'])(.-)%1")) -- expect: "	it's
    print(("abc d"):gsub("%w*", "<%0>")) -- expect: <abc> <d>	2
    print(("abc"):gsub("()b", "%1%%")) -- expect: a2%c	1
    print(("a b"):gsub("%w", { a = 1, b = false })) -- expect: 1 b	2
    print(("aaa"):gsub("^a", string.upper)) -- expect: Aaa	1
    print(#("a\0b"):match("[\0-a]+"), ("abcde"):match("(.)(.)(.)(.)(.)")) -- expect: 2	a	b	c	d	e

    local words = {}
    for word in ("^a,,b"):gmatch("[^,]*", 2) do
        words[#words + 1] = word
    end
    print(table.concat(words, "|")) -- expect: a||b

    for pattern, problem in pairs({ ["[a"] = "missing ']'", ["a%"] = "ends with '%'", ["(a"] = "unfinished" }) do
        check.fails(function()
            return ("a"):match(pattern)
        end, problem)
    end
end

return M
