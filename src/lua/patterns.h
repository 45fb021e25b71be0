// Lua 5.4's patterns. LuaJIT's own matcher cannot be interrupted, and a short pattern can backtrack for years.
#pragma once

#include "lua/abi.h"

#include <string>
#include <string_view>

namespace tutti::lua {

class Warden;

/// Its functions throw Error for a malformed pattern, and Runaway when the script's time is up.
class Matcher {
public:
    /// What is found is left in `match`.
    Matcher(std::string_view text, std::string_view pattern, Match& match, Warden& warden)
        : text_(text), pattern_(pattern), match_(match), warden_(warden) {}

    /// Finds the first match from `from` on that does not end at `previous_end`. Returns how many: 1 or 0.
    std::int32_t find(int how, std::int32_t from, std::int32_t previous_end);
    /// Does `gsub` with a string, into at most `longest` bytes. Returns how many it has replaced.
    std::int32_t replace(std::string_view replacement, std::int32_t most, std::size_t longest, std::string& result);

private:
    using Place = const char*;

    bool search(int how, std::int32_t from, std::int32_t previous_end);
    bool search_for_text(std::int32_t from);
    Capture capture_named(char digit) const;
    static void require_closed(const Capture& capture);

    // These take a place in the text and one in the pattern. They give the end of the match, or null.
    Place match_rest(Place at, Place item, int depth);
    Place match_capture(Place at, Place item, int depth);
    Place match_longest(Place at, Place item, Place item_end, int depth);
    Place match_shortest(Place at, Place item, Place item_end, int depth);

    // These match one item, and give the end of that.
    /// For `%b`, `%f` and `%1`. Moves `item` on to the next.
    Place match_escape(Place at, Place& item);
    Place match_balanced(Place at, char open, char close);
    Place match_earlier_capture(Place at, int number);

    /// The end of an item that stands for one character.
    Place end_of_class(Place item) const;
    Place end_of_set(Place set) const;
    bool accepts(Place at, Place item, Place item_end) const;
    std::int32_t offset(Place at) const { return static_cast<std::int32_t>(at - text_.begin()); }
    void count_work(std::ptrdiff_t steps);

    std::string_view text_, pattern_;
    Match& match_;
    Warden& warden_;
    std::ptrdiff_t work_ = 0;
};

} // namespace tutti::lua
