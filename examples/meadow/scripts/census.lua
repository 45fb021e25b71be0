-- Reports the populations each second, ends the run, and sums it up.
local SPECIES = { "grass", "grazer", "hunter" }

---@class Census : Node
local M = {}

---Seconds until the program quits; 0 runs until Ctrl-C. Play in the editor runs until it is stopped.
---@range 0 3600
M.duration = 6.0

M._seconds = 0
M._records = {}

function M:begin()
    for _, species in ipairs(SPECIES) do
        self._records[species] = { born = 0, fewest = math.huge, most = 0 }
    end
    self:listen("Birth", "count_birth")
    self:every(1, self.report)
    if self.duration > 0 and toast.worldKind() == "game" then self:after(self.duration, self.quit) end
end

function M:quit()
    toast.quit()
end

---@param birth { species: string }
function M:count_birth(birth)
    local record = self._records[birth.species]
    record.born = record.born + 1
end

---Counts a species, and keeps the extremes of these counts.
---@param species string
---@return integer
function M:count(species)
    local alive, record = #toast.tagged(species), self._records[species]
    record.fewest, record.most = math.min(record.fewest, alive), math.max(record.most, alive)
    return alive
end

function M:report()
    self._seconds = self._seconds + 1
    local line = "%3d s  %5d grass  %5d grazers  %4d hunters"
    print(line:format(self._seconds, self:count("grass"), self:count("grazer"), self:count("hunter")))
end

-- Shutdown calls this, so the summary follows Ctrl-C too.
function M:destroy()
    if toast.worldKind() == "editor" then return end
    print(("After %.1f s and %d frames:"):format(Time.uptime(), Time.frame()))
    for _, species in ipairs(SPECIES) do
        local alive, record = self:count(species), self._records[species]
        local line = "  %-6s %5d alive, %5d born, between %d and %d"
        print(line:format(species, alive, record.born, record.fewest, record.most))
    end
end

return M
