---Finding a level takes time in proportion to it.
local MOST_TRACED_LEVELS = 200

---The scripts' own string functions may find the script due to be stopped, which is done by way of `fail`.
local raw_format, raw_sub = string.format, string.sub

local faults = {
    ---Whether a script has given any table `__lt` or `__le`.
    has_orders = false,
}

---The nearest script on the stack.
---@return debuginfo?
function faults.script_frame()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "Sl")
        if not frame or raw_sub(frame.source, 1, 1) == "@" then return frame end
    end
end

---Raises an error at the line of the nearest script.
---@param message string
---@param ... any formatted into the message
function faults.fail(message, ...)
    if select("#", ...) > 0 then message = message:format(...) end
    local frame = faults.script_frame()
    error(frame and raw_format("%s:%d: %s", frame.short_src, frame.currentline, message) or message, 0)
end

---Takes the runtime's places and the FFI's words out of an error that LuaJIT raised.
---@param raised any
---@return any
function faults.reword(raised)
    if type(raised) ~= "string" then return raised end
    if raised == "not enough memory" then return raised .. " (limits.lane_memory_mib)" end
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

local function trace(thread, message, level)
    if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then return message end
    local lines = { "stack traceback:" }
    for depth = level, level + MOST_TRACED_LEVELS do
        local frame = debug.getinfo(thread, depth, "Sln")
        if not frame then break end
        if frame.source:sub(1, 1) == "@" then
            local name = frame.name and not frame.name:find("_function$") and ("'%s'"):format(frame.name)
            name = name or ("<%s:%d>"):format(frame.short_src, frame.linedefined)
            lines[#lines + 1] = ("%s:%d: in function %s"):format(frame.short_src, frame.currentline, name)
        end
    end
    return (message and message .. "\n" or "") .. table.concat(lines, "\n\t")
end

---`debug.traceback`, without the runtime's frames.
---@param ... any a thread, a message and a level, each of which may be left out
---@return any
function faults.traceback(...)
    local thread, message, level = ...
    if type(thread) ~= "thread" then
        thread, message, level = coroutine.running(), ...
    end
    if level ~= nil and type(level) ~= "number" then faults.fail("debug.traceback takes a level that is a number") end
    local is_running = thread == coroutine.running()
    level = level and level >= 0 and math.min(level, 2 ^ 20) or is_running and 1 or 0
    return (trace(thread, message, is_running and level + 2 or level))
end

return faults
