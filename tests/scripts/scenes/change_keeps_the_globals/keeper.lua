-- frames: 2
local M = {}

function M:tick()
    if Time.frame() == 0 then
        self._old = toast.tagged("old")[1]
        toast.changeScene("scenes/next.toml", { score = 5 })
    else
        assert(not self._old:exists() and #toast.tagged("old") == 0 and toast.tagged("new")[1].score == 5)
        print("done") -- expect: done
    end
end

function M:_end()
    assert(self._old:exists() == (Time.frame() == 0))
end

return M
