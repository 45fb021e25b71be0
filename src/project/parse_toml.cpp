#include "project/document.h"

#include "core/encoding.h"
#include "project/nesting.h"

#include <algorithm>
#include <sstream>

#include <toml++/toml.h>

namespace tutti {
namespace {

Element convert(const toml::node& node, std::string_view key, const toml::source_region& place) {
    Element element{.key = std::string(key), .line = static_cast<int>(place.begin.line)};
    if (const toml::table* table = node.as_table()) {
        std::vector<std::pair<const toml::key*, const toml::node*>> members;
        for (const auto& [name, member] : *table) members.emplace_back(&name, &member);
        std::sort(members.begin(), members.end(), [](const auto& left, const auto& right) {
            return left.first->source().begin < right.first->source().begin;
        });
        element.shape = Element::Shape::Table;
        for (const auto& [name, member] : members)
            element.children.push_back(convert(*member, name->str(), name->source()));
    } else if (const toml::array* array = node.as_array()) {
        element.shape = Element::Shape::Array;
        for (const toml::node& item : *array) element.children.push_back(convert(item, {}, item.source()));
    } else {
        node.visit([&]<class T>(const T& leaf) {
            if constexpr (toml::is_string<T> || toml::is_number<T> || toml::is_boolean<T>)
                element.scalar = leaf.get();
            else if constexpr (toml::is_value<T>)
                element.scalar = (std::ostringstream() << leaf.get()).str();
        });
    }
    return element;
}

void refuse_lone_carriage_returns(std::string_view text, const std::string& file) {
    for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at)
        if (text.substr(at + 1, 1) != "\n")
            throw LoadError({{file, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')),
                              "this line ends in CR alone, which TOML forbids; save the file with LF or CRLF"}});
}

std::string explain(const toml::parse_error& failure) {
    const std::string message(failure.description());
    const bool is_escape =
        message.find("escape sequence") != std::string::npos || message.find("unicode scalar") != std::string::npos;
    return is_escape ? message + "; in a path write /, or put it in single quotes" : message;
}

} // namespace

Element parse_toml(std::string_view text, const std::string& file) {
    require_utf8(text, file);
    refuse_lone_carriage_returns(text, file);
    require_shallow(text, file);
    try {
        const toml::table root = toml::parse(text);
        return convert(root, {}, root.source());
    } catch (const toml::parse_error& failure) {
        throw LoadError({{file, static_cast<int>(failure.source().begin.line), explain(failure)}});
    }
}

} // namespace tutti
