#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {
inline namespace server {

/// Reads a declaration from left to right. Whatever is missing or wrong throws Error.
class DeclarationWords {
public:
    using Flags = std::set<std::string_view>;

    explicit DeclarationWords(std::string_view text) : rest_(text) {}

    /// `wanted` is for the message: "a type".
    std::string_view word(std::string_view wanted);
    /// A word that scripts can use as a name.
    std::string name(std::string_view wanted);
    std::string_view one_of(std::string_view subject, const std::vector<std::string>& choices);
    /// One word, or several if there are spaces around its `=>`.
    std::string type();
    /// All that is left, each of which is one of `choices`.
    Flags flags(const std::vector<std::string>& choices);
    std::string_view rest();

private:
    std::string_view rest_;
};

/// Throws Error unless scripts can use it as a name.
void require_name(std::string_view name);

} // namespace server
} // namespace tutti
