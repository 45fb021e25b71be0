local M = {}

function M:tick()
    local text, pattern = ("a"):rep(100), ("a*"):rep(30) .. "b"
    pcall(function()
        print(text:gsub(pattern, "")) -- expect error: stopped ... entry_seconds
    end)
    print("not reached")
end

return M
