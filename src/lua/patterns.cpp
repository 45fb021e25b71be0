#include "lua/patterns.h"

#include "lua/warden.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/format.h>

namespace tutti::lua {
namespace {

constexpr int kDeepest = 200;
constexpr std::ptrdiff_t kWorkBetweenChecks = 1 << 14;
/// The length of a capture whose `)` is still to come.
constexpr std::int32_t kOpen = -2;

constexpr std::uint32_t bit_of(char letter) { return 1U << static_cast<unsigned>(letter - 'a'); }

/// For each character, a bit for each class that it is in. The host's locale has no say.
constexpr auto kClasses = [] {
    std::array<std::uint32_t, 256> classes{};
    const auto add = [&](int first, int last, std::string_view letters) {
        for (int code = first; code <= last; ++code)
            for (const char letter : letters) classes[code] |= bit_of(letter);
    };
    add('a', 'z', "alw"), add('A', 'Z', "auw"), add('0', '9', "dwx"), add('a', 'f', "x"), add('A', 'F', "x");
    add(0, 31, "c"), add(127, 127, "c"), add('\t', '\r', "s"), add(' ', ' ', "s"), add('!', '~', "g"), add(0, 0, "z");
    add('!', '/', "p"), add(':', '@', "p"), add('[', '`', "p"), add('{', '~', "p");
    return classes;
}();

/// For each character, the bit of the class that it names after a `%`.
constexpr auto kClassNames = [] {
    std::array<std::uint32_t, 256> names{};
    for (const char letter : std::string_view("acdglpsuwxz"))
        names[letter] = names[letter - 'a' + 'A'] = bit_of(letter);
    return names;
}();

unsigned char code_at(const char* place) { return static_cast<unsigned char>(*place); }

bool escape_accepts(unsigned char escaped, unsigned char code) {
    const std::uint32_t name = kClassNames[escaped];
    return name == 0 ? escaped == code : ((kClasses[code] & name) != 0) == (escaped >= 'a');
}

/// `set` is at the `[`, and `set_end` after the `]`.
bool set_accepts(const char* set, const char* set_end, unsigned char code) {
    const bool is_inverted = set[1] == '^';
    const char* const close = set_end - 1;
    for (const char* member = set + (is_inverted ? 2 : 1); member < close;) {
        const bool is_escape = *member == '%';
        const bool is_range = !is_escape && member[1] == '-' && member + 2 < close;
        if (is_escape ? escape_accepts(code_at(member + 1), code)
                      : code_at(member) <= code && code <= code_at(is_range ? member + 2 : member))
            return !is_inverted;
        member += is_escape ? 2 : is_range ? 3 : 1;
    }
    return is_inverted;
}

bool is_special(char letter) {
    switch (letter) {
    // clang-format off
    case '^': case '$': case '*': case '+': case '?': case '.': case '(': case '[': case '%': case '-': return true;
    // clang-format on
    default: return false;
    }
}

} // namespace

void Matcher::count_work(std::ptrdiff_t steps) {
    if ((work_ += steps) < kWorkBetweenChecks) return;
    work_ = 0;
    warden_.check_time();
}

bool Matcher::search(int how, std::int32_t from, std::int32_t previous_end) {
    if (static_cast<std::size_t>(from) > text_.size()) return false;
    if (how == SearchText || (how == SearchFind && std::ranges::none_of(pattern_, is_special)))
        return search_for_text(from);

    const bool is_anchored = how != SearchEach && pattern_.starts_with('^');
    for (Place at = text_.begin() + from;; ++at) {
        match_.count = 0;
        const Place end = match_rest(at, pattern_.begin() + (is_anchored ? 1 : 0), 0);
        if (end && offset(end) != previous_end) {
            match_.whole = {offset(at), static_cast<std::int32_t>(end - at)};
            return true;
        }
        if (is_anchored || at == text_.end()) return false;
    }
}

bool Matcher::search_for_text(std::int32_t from) {
    const void* found = memmem(text_.data() + from, text_.size() - from, pattern_.data(), pattern_.size());
    if (!found) return false;
    match_.count = 0;
    match_.whole = {offset(static_cast<Place>(found)), static_cast<std::int32_t>(pattern_.size())};
    return true;
}

void Matcher::require_closed(const Capture& capture) {
    if (capture.length == kOpen) throw Error("unfinished capture");
}

Matcher::Place Matcher::match_rest(Place at, Place item, int depth) {
    if (depth >= kDeepest) throw Error("pattern too complex");
    while (at && item != pattern_.end()) {
        const char next = item + 1 != pattern_.end() ? item[1] : '\0';
        if (*item == '(' || *item == ')') return match_capture(at, item, depth + 1);
        if (*item == '$' && item + 1 == pattern_.end()) return at == text_.end() ? at : nullptr;
        if (*item == '%' && (next == 'b' || next == 'f' || (next >= '0' && next <= '9'))) {
            at = match_escape(at, item);
            continue;
        }

        const Place item_end = end_of_class(item);
        count_work(item_end - item);
        const char repeat = item_end != pattern_.end() ? *item_end : '\0';
        if (!accepts(at, item, item_end)) {
            if (repeat != '*' && repeat != '?' && repeat != '-') return nullptr;
            item = item_end + 1;
        } else if (repeat == '*' || repeat == '+') {
            return match_longest(repeat == '+' ? at + 1 : at, item, item_end, depth + 1);
        } else if (repeat == '-') {
            return match_shortest(at, item, item_end, depth + 1);
        } else if (repeat == '?') {
            if (const Place end = match_rest(at + 1, item_end + 1, depth + 1)) return end;
            item = item_end + 1;
        } else {
            ++at, item = item_end;
        }
    }
    return at;
}

Matcher::Place Matcher::match_capture(Place at, Place item, int depth) {
    count_work(1);
    if (*item == '(') {
        if (match_.count == MostCaptures) throw Error("too many captures");
        const bool is_position = item + 1 != pattern_.end() && item[1] == ')';
        match_.captures[match_.count++] = {offset(at), is_position ? std::int32_t{CapturedPosition} : kOpen};
        const Place end = match_rest(at, item + (is_position ? 2 : 1), depth);
        if (!end) --match_.count;
        return end;
    }
    std::int32_t innermost = match_.count - 1;
    while (innermost >= 0 && match_.captures[innermost].length != kOpen) --innermost;
    if (innermost < 0) throw Error("invalid pattern capture");
    Capture& capture = match_.captures[innermost];
    capture.length = offset(at) - capture.start;
    const Place end = match_rest(at, item + 1, depth);
    if (!end) capture.length = kOpen;
    return end;
}

Matcher::Place Matcher::match_longest(Place at, Place item, Place item_end, int depth) {
    Place last = *item == '.' ? text_.end() : at;
    for (; accepts(last, item, item_end); ++last) count_work(item_end - item);
    for (;; --last) {
        if (const Place end = match_rest(last, item_end + 1, depth)) return end;
        if (last == at) return nullptr;
        count_work(1);
    }
}

Matcher::Place Matcher::match_shortest(Place at, Place item, Place item_end, int depth) {
    for (;; ++at) {
        if (const Place end = match_rest(at, item_end + 1, depth)) return end;
        if (!accepts(at, item, item_end)) return nullptr;
        count_work(item_end - item);
    }
}

Matcher::Place Matcher::match_escape(Place at, Place& item) {
    const char letter = item[1];
    item += 2;
    if (letter == 'b') {
        if (pattern_.end() - item < 2) throw Error("malformed pattern (missing arguments to '%b')");
        item += 2;
        return match_balanced(at, item[-2], item[-1]);
    }
    if (letter != 'f') return match_earlier_capture(at, letter - '0');

    if (item == pattern_.end() || *item != '[') throw Error("missing '[' after '%f' in pattern");
    const Place set = std::exchange(item, end_of_class(item));
    count_work(item - set);
    const unsigned char before = at == text_.begin() ? 0 : code_at(at - 1);
    const unsigned char after = at == text_.end() ? 0 : code_at(at);
    return !set_accepts(set, item, before) && set_accepts(set, item, after) ? at : nullptr;
}

Matcher::Place Matcher::match_balanced(Place at, char open, char close) {
    if (at == text_.end() || *at != open) return nullptr;
    std::int32_t unclosed = 1;
    Place end = at + 1;
    for (; end != text_.end() && unclosed > 0; ++end) unclosed += *end == close ? -1 : *end == open ? 1 : 0;
    count_work(end - at);
    return unclosed == 0 ? end : nullptr;
}

Matcher::Place Matcher::match_earlier_capture(Place at, int number) {
    if (number < 1 || number > match_.count || match_.captures[number - 1].length == kOpen)
        throw Error(fmt::format("invalid capture index %{}", number));
    const auto [start, length] = match_.captures[number - 1];
    if (length == CapturedPosition) return nullptr;
    count_work(length + 1);
    return text_.substr(offset(at)).starts_with(text_.substr(start, length)) ? at + length : nullptr;
}

inline Matcher::Place Matcher::end_of_class(Place item) const {
    if (*item == '[') return end_of_set(item);
    if (*item != '%') return item + 1;
    if (item + 1 == pattern_.end()) throw Error("malformed pattern (ends with '%')");
    return item + 2;
}

Matcher::Place Matcher::end_of_set(Place set) const {
    const Place first = set + 1 != pattern_.end() && set[1] == '^' ? set + 2 : set + 1;
    for (Place member = first; member != pattern_.end(); ++member) {
        if (*member == ']' && member != first) return member + 1;
        if (*member == '%' && member + 1 != pattern_.end()) ++member;
    }
    throw Error("malformed pattern (missing ']')");
}

inline bool Matcher::accepts(Place at, Place item, Place item_end) const {
    if (at == text_.end()) return false;
    if (*item == '%') return escape_accepts(code_at(item + 1), code_at(at));
    return *item == '[' ? set_accepts(item, item_end, code_at(at)) : *item == '.' || *item == *at;
}

std::int32_t Matcher::replace(std::string_view replacement, std::int32_t most, std::size_t longest,
                              std::string& result) {
    const auto append = [&](std::string_view piece) {
        if (result.size() + piece.size() > longest) throw Error("not enough memory (limits.lane_memory_mib)");
        result += piece;
    };
    std::int32_t count = 0;
    std::int32_t copied = 0;
    if (pattern_.starts_with('^')) most = std::min(most, 1);
    for (; count < most && search(SearchMatch, copied, count > 0 ? copied : -1); ++count) {
        append(text_.substr(copied, match_.whole.start - copied));
        copied = match_.whole.start + match_.whole.length;
        count_work(std::ssize(replacement) + 1);

        std::string_view rest = replacement;
        for (std::size_t escape = rest.find('%'); escape != std::string_view::npos; escape = rest.find('%')) {
            append(rest.substr(0, escape));
            const char letter = escape + 1 < rest.size() ? rest[escape + 1] : '\0';
            if (letter == '%')
                append("%");
            else if (const auto [start, length] = capture_named(letter); length == CapturedPosition)
                append(std::to_string(start + 1));
            else
                append(text_.substr(start, length));
            rest.remove_prefix(escape + 2);
        }
        append(rest);
    }
    append(text_.substr(copied));
    return count;
}

Capture Matcher::capture_named(char digit) const {
    if (digit < '0' || digit > '9') throw Error("invalid use of '%' in replacement string");
    const int number = digit - '0';
    if (number == 0 || (number == 1 && match_.count == 0)) return match_.whole;
    if (number > match_.count) throw Error(fmt::format("invalid capture index %{} in replacement string", number));
    require_closed(match_.captures[number - 1]);
    return match_.captures[number - 1];
}

std::int32_t Matcher::find(int how, std::int32_t from, std::int32_t previous_end) {
    if (!search(how, from, previous_end)) return 0;
    std::for_each_n(match_.captures, match_.count, require_closed);
    return 1;
}

} // namespace tutti::lua
