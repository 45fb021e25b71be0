-- Calls one lifecycle function on a list of instances. It is loaded anew for each script and per-frame phase, with the
-- phase's name put in: a shared loop would become a chain of side traces, one for each script.
--
-- There is no pcall here, since a trace that starts inside the call could not return through one. An error ends the
-- coroutine, and C++ starts again after the cursor.
local awake, port, state = ...

return function(first, last)
    for index = first, last do
        local id = port.entries[index]
        local self = awake[id]
        if self then
            state.cursor, state.running, state.careful, port.age[0] = index, id, 0, 0
            local PHASE = self.PHASE
            if PHASE then PHASE(self) end
            if state.cursor ~= index then return end -- The call was suspended, and only it was to be finished.
        end
    end
end
