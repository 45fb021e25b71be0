-- What the random cases are made of. `$name` stands for a rule of that name.
--
-- The cases keep clear of the documented differences, and of nothing else: `exact` ends a case whose arithmetic leaves
-- the range where integers and doubles agree, and `plain` turns a whole float into the integer before it becomes text.
local dice = require("dice")
local choices = dice.choices

local grammar = {}

local function repeated(template, most, separator)
    return function()
        return template:rep(math.random(0, most), separator)
    end
end

---- Values ----

function grammar.small()
    return ("(%d)"):format(math.random(-9, 12))
end

function grammar.wide()
    return ("(%d)"):format(math.random(0) // (1 << math.random(10, 62)))
end

---Never whole, even to 14 digits, and often so short in binary that printing it meets a tie.
function grammar.fraction()
    local odd = math.random(0) // (1 << math.random(12, 62)) | 1
    local number = odd / 2 ^ math.random(1, dice.pick({ 4, 24, 70 }))
    return tostring(number):find("%.0$") and grammar.fraction() or ("(%a)"):format(number)
end

grammar.integer = choices([[
    $small @ $small @ $small @ $wide @ 0 @ 1 @ 63 @ 64 @ 255 @ 256 @ 0xff @ 0x7fffffff @ 0x80000000 @ 4294967297
    (1 << 53) @ (-(1 << 53)) @ 9007199254740991 @ 100000000000000 @ 0xffffffffffffffff @ 0x1fffffffffffffffe
]])
grammar.float = choices([[
    $fraction @ $fraction @ 0.5 @ 2.5 @ 0.125 @ 0.1 @ (-0.7) @ 5.5 @ 1e-7 @ 1e100 @ 1e308 @ 5e-324 @ (-5e-324) @ .5e-1
    0x.8p-2 @ math.pi @ math.huge @ (-math.huge) @ (2^-21) @ (2^63) @ (-2^64)
]])
grammar.number = choices("$integer @ $integer @ $float @ $float @ 3.0 @ 1e15 @ (0/0) @ 9007199254740993")
grammar.numeral = choices([[
    "10" @ " 0x1F " @ "-7" @ "+3" @ "1e2" @ "2.5" @ ".5" @ "5." @ "0x.8p1" @ "1e" @ "0x" @ "1 2" @ "" @ "- 1" @ "1\0"
]])
grammar.odd_numeral = choices([[
    $numeral @ "inf" @ "-nan" @ "Infinity" @ "0b11" @ "0x0b" @ "1LL" @ "1i" @ "-0" @ "0xffffffffffffffff" @ "zz" @ "-ff"
    "9007199254740992" @ "9007199254740993" @ "9223372036854775808" @ "1e400" @ "0x10000000000000001" @ "\t12\n" @ "1_0"
    "1e9999999999" @ "0x1p-7777777"
]])
grammar.piece = choices([[
    a @ B @ z9 @ , @ % @ \x20 @ \n @ \r @ \t @ \\ @ \" @ \' @ \a\b\f\v @ \0 @ \0001 @ \65 @ \255 @ \x7F @ \xc3 @ \x80
    \z  x @ é @ € @ \u{48} @ \u{7FF} @ \u{FFFF} @ \u{10FFFF} @ \xED\xA0\x80 @ \xC0\x80 @ \xF8\x88\x80\x80\x80
]])
grammar.pieces = repeated("$piece", 5, "")
grammar.string = choices([==["$pieces" @ "$pieces" @ '$pieces' @ "hello" @ [[a\n]] @ [=[]]]=] @ "héé€😀"]==])
grammar.boolean = choices("true @ false @ nil")
grammar.text = choices("$string @ $string @ $string @ $string @ $integer @ $fraction @ nil")
grammar.place = choices([[$small @ $small @ $small @ $small @ 1 @ 2 @ (-1) @ nil @ $integer @ 2.0 @ 1.5 @ "2" @ false]])
grammar.value = choices("$integer @ $fraction @ $string @ $numeral @ $boolean @ {}")
grammar.items = repeated("$item", 6, ", ")
grammar.item = choices("$small @ $small @ $wide @ $fraction @ $string")
grammar.integers = repeated("$integer", 30, ", ")

---- Expressions ----

grammar.arithmetic = choices("+ @ - @ * @ / @ // @ // @ % @ % @ ^")
grammar.bitwise = choices("& @ | @ ~ @ << @ >>")
grammar.comparison = choices("< @ <= @ > @ >= @ == @ ~=")
grammar.operator = choices("$arithmetic @ $bitwise @ $comparison @ ..")
grammar.unary = choices("- @ ~ @ # @ not")

grammar.sum_leaf = choices("$number @ $number @ $number @ $small @ $numeral")
grammar.sum = choices([[
    exact($sum $arithmetic $sum) @ exact($sum $arithmetic $sum) @ ($sum $bitwise $sum) @ exact(- $sum) @ (~ $sum)
    $sum_leaf
]])

-- Without parentheses, and so with operands that keep it small.
grammar.digit = choices("1 @ 2 @ 3 @ 5 @ 7 @ - 3 @ ~ 2 @ #'abc' @ 2 ^ 2")
grammar.tight = choices("+ @ - @ * @ // @ % @ + @ - @ * @ // @ % @ & @ | @ ~")
grammar.chain_leaf = grammar.digit
grammar.chain = choices([[
    $digit $tight $chain @ $digit $tight $chain @ ($chain) $tight $digit @ (1 << 2 + 1 >> 1 | $digit)
]])
grammar.condition = choices([[
    $chain $comparison $chain @ not $digit == $boolean @ $condition_leaf and $chain or $chain
    $condition_leaf or $condition_leaf and $condition_leaf @ 1 .. 2 + 3 .. "" $comparison "15" == $boolean
]])
grammar.condition_leaf = choices("$boolean @ $chain $comparison $chain")

---- The library ----

grammar.flags = choices("$flag$flag @ $flag @ $nothing @ $nothing @ $nothing")
grammar.flag = { "-", "+", " ", "#", "0" }
grammar.nothing = { "" }
grammar.layout = choices("$flags$width$precision @ $precision @ $nothing")
grammar.width = { "", "", "1", "7", "24", "100" }
grammar.precision = { "", "", ".", ".0", ".1", ".2", ".3", ".14", ".17", ".40" }
grammar.integer_letter = choices("d @ d @ i @ u @ o @ x @ X @ c")
grammar.float_letter = choices("f @ f @ f @ e @ E @ g @ g @ G @ a @ A @ F")

grammar.size = choices("$nothing @ 1 @ 2 @ 3 @ 4 @ 7 @ 8 @ 9 @ 16 @ 17")
grammar.packed_integer = choices("b @ B @ h @ H @ l @ L @ j @ J @ T @ i$size @ I$size @ i$size")
grammar.packed_float = choices("f @ d @ n")
grammar.packed_string = choices("z @ s$size @ c$size")
grammar.packed_setting = choices("$nothing @ $nothing @ < @ > @ = @ !$size @ ! @ x @ X$packed_integer @ Xz @ \x20")
grammar.packed_option = choices("$packed_integer @ $packed_float @ $packed_string @ $packed_setting")
grammar.packed_options = repeated("$packed_option ", 4, "")

grammar.one_number = choices([[
    abs @ ceil @ floor @ sqrt @ sin @ cos @ tan @ asin @ acos @ atan @ exp @ log @ deg @ rad @ modf @ tointeger @ frexp
    log10 @ tanh
]])
grammar.two_numbers = choices("fmod @ fmod @ max @ min @ ult @ log @ atan @ pow")
grammar.argument = choices("$number @ $number @ $number @ $number @ $small @ $numeral @ $boolean")
grammar.code = choices("$small @ 65 @ 127 @ 128 @ 0x7ff @ 0x800 @ 0xd800 @ 0x10ffff @ 0x110000 @ 0x7fffffff @ $integer")
grammar.near = choices([[$small @ $small @ 1 @ 2 @ 3 @ nil @ 2.0 @ 1.5 @ "2"]])
grammar.list = choices("{ $items } @ { $items } @ proxy(note, { $items })")

grammar.letters = repeated("$letter", 9, "")
grammar.letter = choices([[a @ a @ b @ b @ 1 @ ( @ ) @ - @ \x20 @ \0 @ \xe9 @ ^ @ %]])
grammar.class = choices([==[
    a @ b @ . @ %a @ %d @ %s @ %W @ %p @ %g @ [ab] @ [^a] @ [a-c%d] @ []-] @ %( @ \0 @ \36 @ % @ [
]==])
grammar.pattern_item = choices([[
    $class @ $class @ $class* @ $class+ @ $class- @ $class? @ ($class*) @ ($class+$class?) @ () @ %b() @ %f[%w] @ %1 @ )
]])
grammar.pattern_items = repeated("$pattern_item", 3, "")
grammar.pattern = choices([["$pattern_items" @ "$pattern_items" @ "^$pattern_items" @ "$pattern_items\36" @ $small]])
grammar.subject = choices([["$letters" @ "$letters" @ "$letters" @ $text]])
grammar.replacement = choices([[
    "" @ "<%0>" @ "%1%%" @ "%2" @ "%x" @ $integer @ $fraction @ { a = $value, [1] = "one" } @ note @ nil
    function() return $value end
]])

grammar.call = choices([[
    tostring($integer), tostring($fraction), tostring(plain($float)), tostring($boolean), tostring(0 * $small)
    $text .. $text .. $text @ $item .. $item .. $item .. $item .. $item .. $item .. $text
    $integer .. "" .. $fraction, 0 * $small .. ""
    tonumber($odd_numeral) @ tonumber($odd_numeral, $small + 9) @ tonumber($odd_numeral, 36) @ tonumber($value)
    tonumber(tostring($fraction)) @ select($place, $value, $value, $value) @ select("#", $items)
    math.$one_number($argument) @ math.$one_number($argument) @ math.$two_numbers($argument, $argument)
    math.$two_numbers($argument, $argument) @ math.max($items) @ math.min($number, $number, $number)
    math.type($integer), math.type($float), math.type($string) @ math.ldexp($float, $place) @ math.log($wide, 10)
    math.type(math.random($place, $place)) @ math.type(math.random($place)) @ ("%.1f"):format(math.ceil($fraction))
    ("%$layout$integer_letter"):format($integer) @ ("%$layout$integer_letter"):format($argument)
    ("%$layout$float_letter"):format($float) @ ("%$layout$float_letter"):format($fraction)
    ("%$precision" .. "f|%$precision" .. "g"):format($fraction, $wide) @ ("%$layout" .. "s"):format($text)
    ("%q %q"):format($value, plain($float)) @ ("%d%%%s %5s %x|%s %s"):format($small, $text, $small, $wide, $items)
    string.format($text, $items) @ ("%5p|%p"):format($small, $boolean)
    string.sub($text, $place, $place) @ string.byte($text, $place, $place) @ string.char($code, $place)
    string.len($text), string.upper($text), string.lower($text), string.reverse($text) @ $string $comparison $string
    string.find($subject, $pattern, $place, $boolean) @ string.find($subject, $pattern)
    string.match($subject, $pattern)
    string.match($subject, $pattern, $place) @ collect(string.gmatch($subject, $pattern, $place))
    string.gsub($subject, $pattern, $replacement) @ string.gsub($subject, $pattern, $replacement, $place)
    string.rep($text, $near, $text) @ collectgarbage("isrunning"), type(collectgarbage("step")), collectgarbage($string)
    round_trip("$packed_setting $packed_integer $packed_setting $packed_integer", $small, $integer)
    round_trip("$packed_setting $packed_setting b $packed_float $packed_string", $small, $float, $text)
    string.packsize("$packed_options") @ string.unpack("$packed_options", $string .. $string .. $string, $place)
    utf8.char($code, $code) @ utf8.codepoint($text, $place, $place, $boolean)
    utf8.len($text, $place, $place, $boolean)
    utf8.len($string), utf8.codepoint($string, 1, -1) @ utf8.offset($text, $place, $place)
    utf8.offset($string, $small)
    collect(utf8.codes($text, $boolean)) @ utf8.codepoint(utf8.char($code), 1, 1, true), utf8.charpattern
    table.concat($list, $text, $near, $near) @ table.concat($list, ", ") @ table.unpack($list, $near, $near)
    table.unpack({ [1 << 40] = 1 }, (1 << 40) + $small, 1 << 40) @ table.pack($items) @ collect(ipairs($list))
    changed($list, table.insert, $near, $item) @ changed($list, table.insert, $items)
    changed($list, table.remove, $near)
    changed($list, table.move, $near, $near, $near) @ table.move($list, $small, $small, $small, {})
    changed({ $integers }, table.sort) @ changed({ $integers }, table.sort, function(a, b) return a > b end)
    #{ $item, nil, $item }, table.unpack({ note(nil, $boolean, $item) }) @ table.unpack(table.pack($boolean, nil, 1))
    rawlen($value), rawequal($value, $value) @ #$value @ assert($boolean, $integer) @ error($integer)
    error({ $items })
    os.date("!%Y-%m-%d %H:%M:%S %j %a %b %Ey %%", $wide % (1 << 33)), os.date("!*t", $small * 99999999)
    changed({ year = 2000 + $small, month = $place, day = $small * 9, hour = $near }, os.time) @ os.date("!%$piece", 0)
]])

---- Metamethods ----

grammar.event = choices([[
    add @ sub @ mul @ div @ mod @ pow @ unm @ idiv @ band @ bor @ bxor @ shl @ shr @ bnot @ concat @ len @ call
    eq @ lt @ le @ eq @ lt @ le @ concat
]])
grammar.events = repeated('"$event"', 14, ", ")
grammar.operand = choices("a @ a @ b @ b @ twin @ {} @ $small @ $fraction @ $string @ $boolean")
grammar.operation = choices([[
    $operand $operator $operand @ $operand $comparison $operand @ $unary $operand @ $operand .. $operand .. $operand
    $integer .. a .. $integer @ a($items) @ math.max(a, $operand)
]])

---- Statements ----

grammar.limit = choices("$small @ $small @ $small @ 2.5 @ (-1.5)")
grammar.step = choices("1 @ 2 @ -1 @ -3 @ 0.75 @ $small")
grammar.closable = choices([[
    closer(note, $small) @ closer(note, $small) @ closer(note, $small) @ closer(note, $small, "closing!") @ $boolean
]])
grammar.name = choices("x @ y @ z")
grammar.test = choices("$name % 2 == 0 @ $name < $small @ $name ~= $name @ true")
grammar.exit = choices([[
    break @ goto continue @ goto out @ return $name, $name @ return @ return note($name) @ error("raised!")
    error({ $name }) @ error("above!", 2) @ error("bare!", 0) @ assert(false, "asserted!") @ error()
]])
grammar.statement_leaf = choices([[
    note(x, y, z) @ $name = ($name + $chain) % 100 @ x, y = y, x @ local $name = $chain @ if $test then $exit end
    local $name, fixed <const> = $name, $small note(fixed) @ local held <close> = $closable @ ; @ (note)($name // 2)
    local held <close> = $closable @ if coroutine.isyieldable() then note(coroutine.yield($name)) end
]])
grammar.block = repeated("$statement\n", 4, "")
grammar.body = { "do for _ = 1, 2 do $block $block ::continue:: ; end ::out:: end" }
-- Lua 5.4.4 itself fails to close the value of a `for` that has a `break` in the scope of a `<close>` variable.
grammar.statement = choices([[
    $statement_leaf @ $statement_leaf @ $statement_leaf @ $statement_leaf @ do $block end
    if $test then $block elseif $test then $block else $block end
    for i = $limit, $limit, $step do note(i) i = 0 $statement_leaf end
    for $name = 1, 2 do $block end
    for _, $name in ipairs({ 4, 5 }) do $block end
    for $name in counter($closable) do for _ = 1, 1 do $block end end
    for $name in counter($closable) do note($name) if $test then $exit end end
    do local n = 0 while n < 2 do n = n + 1 $block end end
    do local n = 0 repeat n = n + 1 local m = n $block until note(m) > 1 end
    do local n = 0 ::again:: n = n + 1 $statement_leaf $statement_leaf if n < 2 then goto again end end
    show(pcall(function(...) $body return ... end, $name))
    show(xpcall(function(x) $body end, function(e) if not is_closing then note("handler") end return e end, $small))
    do local function helper(z) $body end note(helper($name)) end
    do local co = coroutine.create(function() $body end) show(coroutine.resume(co)) $finish end
    show(pcall(function() local co = coroutine.wrap(function() $body end) note(co()) end))
]])
grammar.finish = choices([[
    $close note(coroutine.status(co)) @ show(coroutine.resume(co, 1)) $close
]])
-- Lua 5.4.4 itself calls the handler of an `xpcall` that the coroutine was suspended in.
grammar.close = { "is_closing = true show(coroutine.close(co)) is_closing = false" }

---- Cases ----

grammar.case = {
    "return $sum",
    "return $sum",
    "return $chain, $condition",
    "return $call",
    "return $call",
    "return $call",
    "return $call",
    "return $call",
    'local a, twin = objects(note, "a", $events)\nlocal b = objects(note, "b", $events)\nreturn $operation',
    "local x, y, z, is_closing = 1, 2, 3\n$body\nreturn x, y, z",
    "local x, y, z, is_closing = 1, 2, 3\n$body\nreturn x, y, z",
}

return grammar
