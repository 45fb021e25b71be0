local faults = {}

---Raises an error at the line of the nearest script on the stack.
---@param message string
---@param ... any formatted into the message
function faults.fail(message, ...)
    if select("#", ...) > 0 then message = message:format(...) end
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "Sl")
        if not frame then break end
        if frame.source:sub(1, 1) == "@" then
            error(("%s:%d: %s"):format(frame.short_src, frame.currentline, message), 0)
        end
    end
    error(message, 0)
end

return faults
