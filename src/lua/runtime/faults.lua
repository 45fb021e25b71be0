local faults = {
    ---Whether a script has given any table `__lt` or `__le`.
    has_orders = false,
}

---The nearest script on the stack.
---@return debuginfo?
function faults.script_frame()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "Sl")
        if not frame or frame.source:sub(1, 1) == "@" then return frame end
    end
end

---Raises an error at the line of the nearest script.
---@param message string
---@param ... any formatted into the message
function faults.fail(message, ...)
    if select("#", ...) > 0 then message = message:format(...) end
    local frame = faults.script_frame()
    error(frame and ("%s:%d: %s"):format(frame.short_src, frame.currentline, message) or message, 0)
end

---Takes the runtime's places and the FFI's words out of an error that LuaJIT raised.
---@param raised any
---@return any
function faults.reword(raised)
    if type(raised) ~= "string" then return raised end
    raised = raised:gsub("^%[tutti%] [^:]*:[^:]*: ", ""):gsub("'struct %d+'", "a vector or reference")
    raised = raised:gsub(
        "attempt to yield across C%-call boundary$",
        "this would have to wait for other lanes, which an error handler cannot do"
    )
    if faults.has_orders and raised:find("attempt to compare [%a ]*table[%a ]*$") then
        raised = raised .. " (in a module that names no __lt or __le, operands with unlike ones are not supported)"
    end
    return (raised:gsub("cannot convert '[^']*' to 'float'$", "a vector's component takes a number"))
end

return faults
