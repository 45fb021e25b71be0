local M = {}

function M:length()
    local following = self:find("node://root/link_" .. self:name():match("%d+") + 1)
    return following and following:length() + 1 or 1
end

function M:tick()
    if self:name() ~= "link_1" then return end
    local ok, result = pcall(self.length, self)
    assert(ok and result == 10000 or not ok and result:find("link_%d+"), result)
    print("done") -- expect: done
end

return M
