#include "scene/value_json.h"

#include <tutti/asset.h>

#include <cmath>

#include <nlohmann/json.hpp>

namespace tutti {
namespace {

/// JSON has no word for a number that is not finite, and null would hide which it was.
Json number_json(double number) {
    if (!std::isfinite(number)) return std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
    const bool is_whole =
        number == std::floor(number) && std::abs(number) < 0x1p53 && !(number == 0 && std::signbit(number));
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

} // namespace

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json value_json(const Value& value, const NodeJson& node_json) {
    Json json = Json::array();
    switch (value.kind()) {
    case Kind::Nil: return nullptr;
    case Kind::Bool: return value.as<bool>();
    case Kind::Int: return value.as<std::int64_t>();
    case Kind::Number: return number_json(value.number());
    case Kind::String: return value.as<std::string>();
    case Kind::Asset: return value.as<Asset>()->path;
    case Kind::Node: return node_json ? node_json(value.as<NodeId>()) : Json();
    case Kind::Table: break;
    default:
        for (int index = 0; index < component_count(value.kind()); ++index)
            json.push_back(number_json(value.components()[index]));
        return json;
    }

    const Table& table = value.table();
    for (const Value& item : table.items) json.push_back(value_json(item, node_json));
    if (table.entries.empty()) return json;
    // Appended directly, since looking each key up first would take quadratic time.
    Json::object_t object;
    for (std::size_t index = 0; index < json.size(); ++index)
        object.emplace_back(std::to_string(index + 1), json[index]);
    for (const auto& [key, member] : table.entries) {
        const Json name = value_json(key, node_json);
        object.emplace_back(name.is_string() ? name.get<std::string>() : to_text(name), value_json(member, node_json));
    }
    return object;
}

Json variable_json(const Variable& variable) {
    Json json{{"path", variable.path}, {"type", name_of(variable.type.kind)}, {"array", variable.type.array}};
    if (variable.type.accepts) json["accepts"] = variable.type.accepts->name;
    json["default"] = value_json(variable.initial);
    if (variable.range) json["range"] = {number_json(variable.range->first), number_json(variable.range->second)};
    if (!variable.choices.empty()) json["choices"] = variable.choices;
    if (!variable.formerly.empty()) json["formerly"] = variable.formerly;
    if (!variable.tooltip.empty()) json["tooltip"] = variable.tooltip;
    return json;
}

} // namespace tutti
