#include "library/text.h"

#include <tutti/diagnostic.h>

#include <charconv>

namespace tutti::as {
namespace {

constexpr int kMaxDecimals = 100;
constexpr std::size_t kMaxQuoted = 40;

void require_text_room(std::size_t bytes) {
    if (bytes > kMaxTextBytes)
        throw Error(fmt::format("a string of {} bytes is too long: the limit is {} MiB", bytes, kMaxTextBytes >> 20));
}

[[noreturn]] void refuse_index(std::string_view text, int index) {
    throw Error(fmt::format("index {} is out of range for a string of length {}", index, text.size()));
}

/// `index`, if it is that of a byte or of the end.
std::size_t position(std::string_view text, int index) {
    if (index < 0 || std::cmp_greater(index, text.size())) refuse_index(text, index);
    return index;
}

int found_index(std::size_t index) { return index == std::string_view::npos ? -1 : static_cast<int>(index); }

std::string with_letters_moved(std::string text, char from, char to) {
    for (char& letter : text)
        if (letter >= from && letter <= from + ('z' - 'a')) letter = static_cast<char>(letter - from + to);
    return text;
}

template <class T, class... Base>
T parse(std::string_view text, const char* what, Base... base) {
    const std::string_view digits = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    T number{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base...);
    if (error == std::errc() && end == digits.data() + digits.size()) return number;
    throw Error(fmt::format("\"{}{}\" is {} {}", text.substr(0, kMaxQuoted), text.size() > kMaxQuoted ? "..." : "",
                            error == std::errc::result_out_of_range ? "out of range for" : "not", what));
}

} // namespace

void append_text(std::string& text, std::string_view more) {
    require_text_room(text.size() + more.size());
    text += more;
}

std::string concatenate(std::string_view left, std::string_view right) {
    require_text_room(left.size() + right.size());
    std::string text;
    text.reserve(left.size() + right.size());
    text.append(left).append(right);
    return text;
}

std::size_t byte_index(std::string_view text, int index) {
    if (position(text, index) == text.size()) refuse_index(text, index);
    return index;
}

std::string_view substring(std::string_view text, int start, int count) {
    return text.substr(position(text, start), count < 0 ? std::string_view::npos : count);
}

int find_first(std::string_view text, std::string_view wanted, int start) {
    if (start < 0) refuse_index(text, start);
    return found_index(text.find(wanted, start));
}

int find_last(std::string_view text, std::string_view wanted, int start) {
    return found_index(text.rfind(wanted, start < 0 ? std::string_view::npos : start));
}

void split(std::string_view text, std::string_view separator, const std::function<void(std::string_view)>& take) {
    if (separator.empty()) throw Error("the text to split at or replace cannot be empty");
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        take(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    take(text);
}

std::string replace_all(std::string_view text, std::string_view wanted, std::string_view replacement) {
    std::string result;
    std::string_view between;
    split(text, wanted, [&](std::string_view piece) {
        append_text(result, std::exchange(between, replacement));
        append_text(result, piece);
    });
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpaces = " \t\n\v\f\r";
    const std::size_t first = text.find_first_not_of(kSpaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpaces) + 1 - first);
}

std::string lower_case(std::string text) { return with_letters_moved(std::move(text), 'A', 'a'); }
std::string upper_case(std::string text) { return with_letters_moved(std::move(text), 'a', 'A'); }

std::int64_t parse_integer(std::string_view text, int base) {
    if (base < 2 || base > 36) throw Error(fmt::format("base {} is not between 2 and 36", base));
    return parse<std::int64_t>(text, "an integer", base);
}

double parse_number(std::string_view text) { return parse<double>(text, "a number"); }

std::string format_number(double number, int decimals) {
    if (decimals < 0 || decimals > kMaxDecimals)
        throw Error(fmt::format("{} decimals are not between 0 and {}", decimals, kMaxDecimals));
    return fmt::format("{:.{}f}", number, decimals);
}

} // namespace tutti::as
