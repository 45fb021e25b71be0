local M = {}

function M:init()
    self:listen("News", "spoil")
    self:listen("News", "read")
end

function M:tick()
    toast.send("News", { text = "whole" })
    toast.send("Unheard", {})
end

function M:spoil(news)
    news.text = "spoiled"
end

function M:read(news)
    print(news.text) -- expect: whole
end

return M
