#include "project/document.h"

#include "core/text.h"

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

} // namespace

Element parse_toml(std::string_view text, const std::string& file) {
    if (has_utf16_mark(text)) throw LoadError({{file, 1, "the file is saved as UTF-16; save it as UTF-8"}});
    try {
        const toml::table root = toml::parse(text);
        return convert(root, {}, root.source());
    } catch (const toml::parse_error& failure) {
        throw LoadError({{file, static_cast<int>(failure.source().begin.line), std::string(failure.description())}});
    }
}

} // namespace tutti
