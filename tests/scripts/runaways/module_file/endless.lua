while true do -- expect error: level/user ... user.lua is switched off
end
