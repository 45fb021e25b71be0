// The parsers of TOML and JSON build whatever depth they are given, and recurse over it, so depth is counted first.
#pragma once

#include <tutti/diagnostic.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace tutti {

/// The size of the TOML or JSON string that `text` starts with.
constexpr std::size_t size_of_string(std::string_view text) {
    const char quote = text.front();
    const std::string_view closer = text.substr(0, text.starts_with(quote == '"' ? R"(""")" : "'''") ? 3 : 1);
    std::size_t at = closer.size();
    while (at < text.size() && !text.substr(at).starts_with(closer)) at += quote == '"' && text[at] == '\\' ? 2 : 1;
    // A long string may end in quotes of its own.
    return std::min(text.size(), closer.size() == 1 ? at + 1 : text.find_first_not_of(quote, at));
}

/// Throws LoadError if the brackets and dotted keys of a TOML or JSON text go deeper than `limit`.
inline void require_shallow(std::string_view text, const std::string& file, int limit = 200) {
    std::vector<int> depths{0};
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        switch (text[at]) {
        case '"':
        case '\'': at += size_of_string(text.substr(at)) - 1; break;
        case '#': at = std::min(text.find('\n', at), text.size()) - 1; break;
        case '.': ++dots; break;
        case '[':
        case '{':
            depths.push_back(depths.back() + dots + 1);
            dots = 0;
            break;
        case ']':
        case '}':
            if (depths.size() > 1) depths.pop_back();
            [[fallthrough]];
        case ',':
        case '\n': dots = 0; break;
        default: continue;
        }
        // One dot may be a number's.
        if (depths.back() + std::max(dots - 1, 0) > limit)
            throw LoadError({{file, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')),
                              "this is nested more than " + std::to_string(limit) + " deep"}});
    }
}

} // namespace tutti
