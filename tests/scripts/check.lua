-- What every script test may require.
local check = {}

---Asserts that `action` raises an error whose message has each of the words.
function check.fails(action, ...)
    local ok, message = pcall(action)
    if ok then error("expected an error", 2) end
    for _, word in ipairs({ ... }) do
        if not tostring(message):find(word, 1, true) then error(("no %q in: %s"):format(word, message), 2) end
    end
end

function check.near(actual, expected)
    local gap = type(actual) == "number" and math.abs(actual - expected) or actual:distance(expected)
    if gap > 1e-3 or gap ~= gap then error(("%s is not %s"):format(tostring(actual), tostring(expected)), 2) end
end

return check
