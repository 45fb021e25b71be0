local M = {}

function M:tick()
    tracy.ZoneBegin()
    tracy.ZoneBeginN("inner")
    tracy.ZoneText("text")
    tracy.ZoneEnd()
    print(select("#", tracy.Message("hello")), select("#", tracy.ZoneEnd())) -- expect: 0	0
end

return M
