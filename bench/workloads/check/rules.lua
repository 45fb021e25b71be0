-- One of the many modules of a generated project.
local rules = {}

local ARMOUR = { { above = 75, share = 0.5 }, { above = 25, share = 0.75 } }

function rules.absorb(damage, health)
    for _, armour in ipairs(ARMOUR) do
        if health > armour.above then return math.ceil(damage * armour.share) end
    end
    return damage
end

function rules.cooldown(damage)
    return 0.5 + damage / 10
end

return rules
