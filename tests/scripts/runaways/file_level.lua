local M = {}

while M do -- expect error: stopped ... entry_seconds
end

return M
