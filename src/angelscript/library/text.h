// What scripts do with strings. A string is bytes, and its letter cases and spaces are those of ASCII.
// Whatever is out of range, too long or no number throws Error.
#pragma once

#include <tutti/value.h>

#include <functional>

#include <fmt/format.h>

namespace tutti::as {

inline constexpr std::size_t kMaxTextBytes = std::size_t{256} << 20;

/// What `string + value` appends.
template <class T>
auto text_of(const T& value) {
    if constexpr (std::same_as<T, std::string>)
        return std::string_view(value);
    else if constexpr (std::same_as<T, Name>)
        return value.text();
    else if constexpr (std::is_arithmetic_v<T>)
        return fmt::to_string(value);
    else if constexpr (std::same_as<T, Value>)
        return value.is_nil() ? "" : value.kind() == Kind::String ? value.template as<std::string>() : to_string(value);
    else
        return to_string(Value(value));
}

void append_text(std::string& text, std::string_view more);
std::string concatenate(std::string_view left, std::string_view right);

/// `index`, if it is that of a byte.
std::size_t byte_index(std::string_view text, int index);
/// A `count` that is negative or too large takes the rest.
std::string_view substring(std::string_view text, int start, int count);
/// These return -1 if there is none. For `find_last` a negative `start` is the end.
int find_first(std::string_view text, std::string_view wanted, int start);
int find_last(std::string_view text, std::string_view wanted, int start);

/// The pieces between the separators, empty ones included.
void split(std::string_view text, std::string_view separator, const std::function<void(std::string_view)>& take);
std::string replace_all(std::string_view text, std::string_view wanted, std::string_view replacement);
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string text);
std::string upper_case(std::string text);

std::int64_t parse_integer(std::string_view text, int base);
double parse_number(std::string_view text);
std::string format_number(double number, int decimals);

} // namespace tutti::as
