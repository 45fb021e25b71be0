#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

namespace tutti {

inline constexpr std::string_view kSpaces = " \t\r\n";
/// Code that is pasted from a web page has them.
inline constexpr std::string_view kNoBreakSpace = "\u00A0";

constexpr bool has_utf16_mark(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

constexpr std::string_view without_utf8_mark(std::string_view bytes) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return bytes.starts_with(kMark) ? bytes.substr(kMark.size()) : bytes;
}

constexpr std::string_view trim(std::string_view text) {
    const std::size_t first = text.find_first_not_of(kSpaces);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kSpaces) + 1 - first);
}

/// Empty parts are kept.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

/// Of ASCII letters.
inline bool equal_ignoring_case(std::string_view left, std::string_view right) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(left, right, {}, lower, lower);
}

/// Letters, digits and `_`, with no digit first.
constexpr bool is_identifier(std::string_view name) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const auto is_word = [&](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
               is_digit(letter);
    };
    return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_word);
}

} // namespace tutti
