-- `tracy`. No profiler is built in, so its functions do nothing, and compiled code has no trace of them.
local function nothing() end

return { ZoneBegin = nothing, ZoneBeginN = nothing, ZoneEnd = nothing, ZoneText = nothing, Message = nothing }
