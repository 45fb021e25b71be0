#include "scene/data_file.h"

#include "project/document.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tutti {
namespace {

using Json = nlohmann::json;
constexpr int kDeepestJson = 200;

Value convert(const Json& json, const std::string& file, int depth) {
    if (depth > kDeepestJson) throw LoadError({{file, 0, fmt::format("nested more than {} deep", kDeepestJson)}});
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_null()) return {};
    Table table;
    for (const auto& member : json.items()) {
        if (json.is_array())
            table.items.push_back(convert(member.value(), file, depth + 1));
        else
            table.entries.emplace_back(member.key(), convert(member.value(), file, depth + 1));
    }
    return table;
}

Value parse_json(std::string_view text, const std::string& file) {
    try {
        return convert(Json::parse(text), file, 0);
    } catch (const Json::parse_error& failure) {
        const std::string_view message = failure.what(); // "[id] parse error at line 1, column 2: cause"
        const auto line = 1 + std::ranges::count(text.substr(0, failure.byte - 1), '\n');
        throw LoadError({{file, static_cast<int>(line), std::string(message.substr(message.find(": ") + 2))}});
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
