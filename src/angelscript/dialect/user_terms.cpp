// Undoes the spelling of lowered code in a text that quotes some.
#include "dialect/dialect.h"
#include "dialect/spelling.h"

#include <cctype>

namespace tutti::as {
namespace {

bool is_word(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return std::isalnum(code) != 0 || letter == '_' || code >= 0x80;
}

std::string respell(std::string_view word) {
    if (word.starts_with(kMark)) {
        word.remove_prefix(kMark.size());
        if (word == "at" || word == "sure") return "opIndex";
        return word == "Callback" ? "function" : std::string(word);
    }
    std::string dotted(word);
    for (std::size_t at = 0; (at = dotted.find(kMark, at)) != std::string::npos;) dotted.replace(at, kMark.size(), ".");
    return dotted;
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
            } else {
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
            text = until(",>") + "=>";
            accept(", ") || accept(",");
            text += until(">");
            accept(">");
        }
        accept("@const") || accept("@");
        return text;
    }

    std::string_view rest_;
};

} // namespace

std::string in_user_terms(std::string_view text) { return Translator(text).until({}); }

} // namespace tutti::as
