#include "scene/data_file.h"

#include "core/encoding.h"
#include "project/document.h"
#include "project/nesting.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace tutti {
namespace {

Value convert(const nlohmann::json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_null()) return {};
    Table table;
    for (const auto& member : json.items()) {
        if (json.is_array())
            table.items.push_back(convert(member.value()));
        else
            table.entries.emplace_back(member.key(), convert(member.value()));
    }
    return table;
}

Value parse_json(std::string_view text, const std::string& file) {
    require_utf8(text, file);
    require_shallow(text, file);
    try {
        return convert(nlohmann::json::parse(text));
    } catch (const nlohmann::json::parse_error& failure) {
        const std::string_view message = failure.what(); // "[id] parse error at line 1, column 2: cause"
        const auto line = 1 + std::ranges::count(text.substr(0, failure.byte - 1), '\n');
        throw LoadError({{file, static_cast<int>(line), std::string(message.substr(message.find(": ") + 2))}});
    } catch (const nlohmann::json::out_of_range& failure) {
        const std::string_view message = failure.what(); // "[id] cause"
        throw LoadError({{file, 0, std::string(message.substr(message.find(' ') + 1))}});
    }
}

} // namespace

Value parse_data(std::string_view text, const std::string& file) {
    const bool is_json = file.ends_with('n') || file.ends_with('N');
    return is_json ? parse_json(text, file) : parse_toml(text, file).to_value();
}

bool describes_nodes(const Element& root) {
    const Element* nodes = root.find("node");
    return nodes && nodes->shape == Element::Shape::Array && !nodes->children.empty() &&
           nodes->children.front().shape == Element::Shape::Table;
}

} // namespace tutti
