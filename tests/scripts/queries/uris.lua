local M = {}

function M:init()
    assert(self:find("node://root"):name() == "camp" and self:find("node://world"):name() == "level")
    assert(self:find("node://root/tower/top/gun") == self:find("node://world/camp/tower/gun"))
    assert(self:find("node://global"):name() == "global" and self:find("node://global/audio/music"):exists())
    assert(self:find("node://world/audio") == nil)
    print("done") -- expect: done
end

return M
