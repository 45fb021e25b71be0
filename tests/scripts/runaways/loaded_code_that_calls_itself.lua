local M = {}

function M:tick()
    local globals = {}
    globals.again = load("return again()", "chunk", "t", globals)
    globals.again() -- expect error anywhere: level/subject ... entry_seconds ... main.lua is switched off
end

return M
