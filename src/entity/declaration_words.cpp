#include "entity/declaration_words.h"

#include "core/suggest.h"
#include "core/text.h"

#include <tutti/diagnostic.h>

#include <utility>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

constexpr std::string_view kReserved =
    " and array auto bool break case cast catch class const continue default dict do double else enum false float for "
    "funcdef if import in inout int int8 int16 int32 int64 interface is mixin namespace not null or out private "
    "protected return switch true try typedef uint uint8 uint16 uint32 uint64 void while xor ";

} // namespace

void require_name(std::string_view name) {
    if (!is_identifier(name)) throw Error(fmt::format("\"{}\" is not a name: use letters, digits and _", name));
    if (kReserved.find(fmt::format(" {} ", name)) != std::string_view::npos)
        throw Error(fmt::format("\"{}\" is a reserved word", name));
}

std::string_view DeclarationWords::word(std::string_view wanted) {
    rest_ = trim(rest_);
    if (rest_.empty()) throw Error(fmt::format("the declaration ends where {} should follow", wanted));
    const std::string_view found = rest_.substr(0, rest_.find_first_of(kSpaces));
    rest_.remove_prefix(found.size());
    return found;
}

std::string DeclarationWords::name(std::string_view wanted) {
    const std::string_view found = word(wanted);
    require_name(found);
    return std::string(found);
}

std::string_view DeclarationWords::one_of(std::string_view subject, const std::vector<std::string>& choices) {
    const std::string_view found = word(fmt::format("a {} ({})", subject, fmt::join(choices, ", ")));
    if (std::ranges::find(choices, found) != choices.end()) return found;
    throw Error(fmt::format("unknown {} \"{}\"{}", subject, found, did_you_mean(found, choices)));
}

std::string DeclarationWords::type() {
    std::string text(word("a type"));
    while (text.ends_with("=>") || trim(rest_).starts_with("=>")) text += word("a type");
    return text;
}

DeclarationWords::Flags DeclarationWords::flags(const std::vector<std::string>& choices) {
    Flags found;
    while (!trim(rest_).empty()) {
        const std::string_view flag = one_of("flag", choices);
        if (!found.insert(flag).second) throw Error(fmt::format("duplicate flag {}", flag));
    }
    return found;
}

std::string_view DeclarationWords::rest() { return trim(std::exchange(rest_, {})); }

} // namespace server
} // namespace tutti
