// Undoes the spelling of lowered code in a text that quotes some.
#include "core/text.h"
#include "dialect/dialect.h"
#include "dialect/lexer.h"
#include "dialect/spelling.h"

#include <cctype>

#include <fmt/format.h>

namespace tutti::as {
namespace {

std::string respell(std::string_view word) {
    if (word.starts_with(kMark)) {
        word.remove_prefix(kMark.size());
        if (word == "at" || word == "sure") return "opIndex";
        return word == "Callback" ? "function" : std::string(word);
    }
    std::string dotted;
    for (std::size_t at = 0; (at = word.find(kMark)) != std::string_view::npos; word.remove_prefix(at + kMark.size()))
        dotted.append(word.substr(0, at)).push_back('.');
    return dotted.append(word);
}

class Translator {
public:
    explicit Translator(std::string_view text) : rest_(text) {}

    /// Up to one of the characters in `stops` that is not inside a template's brackets.
    std::string until(std::string_view stops) {
        std::string text;
        while (!rest_.empty() && stops.find(rest_.front()) == std::string_view::npos) {
            if (is_word(rest_.front())) {
                text += word();
            } else if (!accept_handle_mark(text)) {
                text += rest_.front();
                rest_.remove_prefix(1);
            }
        }
        return text;
    }

private:
    bool accept(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    /// An `@` that follows no type is one that the user wrote.
    bool accept_handle_mark(std::string_view before) {
        const bool follows_type =
            !before.empty() && (is_word(before.back()) || before.ends_with(']') || before.ends_with('>'));
        return follows_type && (accept("@const") || accept("@"));
    }

    std::string word() {
        std::size_t size = 0;
        while (size < rest_.size() && is_word(rest_[size])) ++size;
        std::string text = respell(rest_.substr(0, size));
        rest_.remove_prefix(size);

        if (text == "array" && accept("<")) {
            const std::string item = until(">");
            text = item.find("=>") == std::string::npos ? item + "[]" : "array<" + item + ">";
            accept(">");
        } else if (text == "dict" && accept("<")) {
            const std::string key = until(",>");
            accept(",");
            const std::string item(trim(until(">")));
            accept(">");
            const bool is_item_of_array = rest_.starts_with("[]") || rest_.starts_with("@[]");
            text = is_item_of_array ? fmt::format("dict<{}, {}>", key, item) : fmt::format("{}=>{}", key, item);
        }
        return text;
    }

    std::string_view rest_;
};

} // namespace

std::string in_user_terms(std::string_view text) {
    constexpr std::string_view kSetter = "::set_";
    if (const std::size_t setter = text.find(kSetter), open = text.find('(');
        text.starts_with("No matching signatures to '") && text.ends_with(")'") && setter < open) {
        const std::size_t name = setter + kSetter.size();
        return fmt::format("A value of type '{}' cannot be assigned to the property '{}'",
                           in_user_terms(text.substr(open + 1, text.size() - open - 3)),
                           text.substr(name, open - name));
    }
    const std::string failed_helper = fmt::format("No matching signatures to '{}helper", kMark);
    if (!text.starts_with(failed_helper) || !text.ends_with(")'")) return Translator(text).until({});
    text.remove_prefix(text.find('(') + 1);
    text.remove_suffix(2);
    const bool is_function = text == "$func" || text.starts_with("::");
    return fmt::format("{} does not fit the type that is wanted here",
                       is_function ? "This function" : fmt::format("A value of type '{}'", in_user_terms(text)));
}

} // namespace tutti::as
