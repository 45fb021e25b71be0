#include "arguments.h"

#include "core/suggest.h"
#include "core/text.h"

#include <tutti/asset.h>

#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace tutti::inspector {
namespace {

[[noreturn]] void refuse(std::string_view subject, std::string_view wanted, const Json& given) {
    constexpr std::size_t kLongestQuote = 80;
    throw Error(fmt::format("{} takes {}, not {}", subject, wanted, to_text(given).substr(0, kLongestQuote)));
}

std::optional<std::uint64_t> as_count(const Json& json) {
    if (json.is_number_unsigned()) return json.get<std::uint64_t>();
    if (!json.is_string()) return std::nullopt;
    const auto& text = json.get_ref<const std::string&>();
    std::uint64_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Slot node_at(const Tree& tree, std::string_view path) {
    const std::vector<std::string_view> names = split(path, '/');
    for (Slot slot : {tree.world_root, tree.global_root}) {
        if (!slot || tree.name(slot) != names.front()) continue;
        for (auto name = names.begin() + 1; slot && name != names.end(); ++name)
            for (slot = tree[slot].first_child; slot && tree.name(slot) != *name;) slot = tree[slot].next;
        if (slot) return slot;
    }
    return 0;
}

Slot node_from(const Stage& stage, const Json& json, std::string_view subject) {
    if (json.is_object() && json.contains("id")) return node_from(stage, json["id"], subject);
    const std::optional<Ticket> ticket = as_count(json);
    if (!ticket && !json.is_string()) refuse(subject, "a node's id or path", json);
    const Slot slot = ticket ? stage.node_of(*ticket) : node_at(stage.world.tree, json.get_ref<const std::string&>());
    if (!slot) throw Rejection(Status::NotFound, fmt::format("there is no node {}", to_text(json)));
    return slot;
}

Value asset_from(const Stage& stage, const std::string& path) {
    const ProjectFiles& files = stage.world.project.files;
    const std::string file = ProjectFiles::normalize(path);
    if (!files.exists(file)) throw Error(files.describe_missing(file));
    return stage.world.assets.load(file);
}

/// With no type to go by.
Value plain_from(const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_number_float() || (json.is_number_unsigned() && json.get<std::int64_t>() < 0))
        return json.get<double>();
    if (json.is_number()) return json.get<std::int64_t>();
    if (json.is_null()) return {};
    Table table;
    for (const auto& [key, member] : json.items()) {
        if (json.is_array())
            table.items.push_back(plain_from(member));
        else
            table.entries.emplace_back(key, plain_from(member));
    }
    return table;
}

Value components_from(const Json& json, Kind kind, std::string_view subject) {
    const auto count = static_cast<std::size_t>(component_count(kind));
    const auto is_float = [](const Json& item) {
        return item.is_number() && std::abs(item.get<double>()) <= std::numeric_limits<float>::max();
    };
    if (!json.is_array() || json.size() != count || !std::all_of(json.begin(), json.end(), is_float))
        refuse(subject, fmt::format("{} (an array of {} numbers)", name_of(kind), count), json);
    return Value::of_components(kind, json.get<std::vector<float>>().data());
}

/// Whether the result is of the type is left to `checked`.
Value value_from(const Stage& stage, const Json& json, const ValueType& type, std::string_view subject) {
    if (type.array) {
        if (!json.is_array() || std::count(json.begin(), json.end(), Json()) > 0)
            refuse(subject, to_string(type) + " without nulls", json);
        Table array;
        for (const Json& item : json) array.items.push_back(value_from(stage, item, {type.kind}, subject));
        return array;
    }
    if (component_count(type.kind) > 0) return components_from(json, type.kind, subject);
    if (type.kind == Kind::Node && !json.is_null()) return stage.world.tree.id(node_from(stage, json, subject));
    if (type.kind == Kind::Asset && json.is_string()) return asset_from(stage, json.get<std::string>());
    if (type.kind == Kind::Number && (json == "inf" || json == "-inf" || json == "nan"))
        return std::stod(json.get<std::string>());
    return plain_from(json);
}

} // namespace

void Arguments::require_only(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : object_.items())
        if (std::ranges::count(keys, key) == 0)
            throw Error(fmt::format("unknown key \"{}\"{}", key, did_you_mean(key, keys)));
}

const Json& Arguments::any(const char* key) const {
    if (!object_.contains(key)) throw Error(fmt::format("\"{}\" is missing", key));
    return object_[key];
}

std::string Arguments::text(const char* key) const {
    if (!any(key).is_string()) refuse(key, "a string", any(key));
    return any(key).get<std::string>();
}

std::vector<std::string> Arguments::texts(const char* key) const {
    const Json& list = any(key);
    if (!list.is_array() || !std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string)))
        refuse(key, "an array of strings", list);
    return list.get<std::vector<std::string>>();
}

bool Arguments::flag(const char* key) const {
    if (has(key) && !any(key).is_boolean()) refuse(key, "true or false", any(key));
    return has(key) && any(key).get<bool>();
}

std::optional<std::uint64_t> Arguments::count(const char* key) const {
    if (has(key) && !as_count(any(key))) refuse(key, "a whole number from 0", any(key));
    return has(key) ? as_count(any(key)) : std::nullopt;
}

Slot Arguments::node(const Stage& stage, const char* key) const { return node_from(stage, any(key), key); }

Value Arguments::value(const Stage& stage, const char* key, const ValueType& type, std::string_view subject) const {
    return value_from(stage, any(key), type, subject);
}

} // namespace tutti::inspector
