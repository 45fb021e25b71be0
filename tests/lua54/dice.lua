-- Random choices, and templates that are filled with them.
local dice = {}

---@generic T
---@param choices T[]
---@return T
function dice.pick(choices)
    return choices[math.random(#choices)]
end

---Each line is a choice, and so is each piece of it between ` @ `.
---@param text string
---@return string[]
function dice.choices(text)
    local choices = {}
    for piece in (text:gsub(" @ ", "\n")):gmatch("%S[^\n]*") do
        choices[#choices + 1] = piece
    end
    return choices
end

---Replaces each `$name` by what the grammar has under that name: one of a list of templates, or a function's result.
---Past some depth the grammar's `name_leaf` is used, if it has one.
---@param grammar table<string, string[]|fun(): string>
---@param template string
---@param depth integer
---@return string
function dice.expand(grammar, template, depth)
    return (
        template:gsub("%$([%l_]+)", function(name)
            local rule = depth <= 0 and grammar[name .. "_leaf"] or assert(grammar[name], name)
            return dice.expand(grammar, type(rule) == "function" and rule() or dice.pick(rule), depth - 1)
        end)
    )
end

return dice
