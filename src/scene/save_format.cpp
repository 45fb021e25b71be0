#include "scene/save_format.h"

#include "core/encoding.h"
#include "core/hash.h"
#include "project/nesting.h"

#include <tutti/asset.h>
#include <tutti/diagnostic.h>

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tutti {
namespace {

using SaveJson = nlohmann::json;
using AssetLoader = std::function<Asset(const std::string&)>;

constexpr int kFormat = 1;
constexpr int kDeepestJson = 1000;

std::string checksum_of(const SaveJson& value) { return fmt::format("{:016x}", stable_hash(value.dump())); }

SaveJson encode_number(double number) {
    return std::isfinite(number) ? SaveJson(number) : SaveJson{{"number", fmt::to_string(number)}};
}

SaveJson encode_string(const std::string& text) {
    const bool is_utf8 = SaveJson(text).dump(-1, ' ', false, SaveJson::error_handler_t::ignore) ==
                         SaveJson(text).dump(-1, ' ', false, SaveJson::error_handler_t::replace);
    return is_utf8 ? SaveJson(text) : SaveJson{{"bytes", std::vector<unsigned char>(text.begin(), text.end())}};
}

SaveJson encode(const Value& value) {
    SaveJson parts = SaveJson::array();
    switch (value.kind()) {
    case Kind::Nil: return nullptr;
    case Kind::Bool: return value.as<bool>();
    case Kind::Int:
    case Kind::Number: return encode_number(value.number());
    case Kind::String: return encode_string(value.as<std::string>());
    case Kind::Node: throw Error("a node cannot be saved, since it will be gone; save its name or path");
    case Kind::Asset: return {{"asset", value.as<Asset>()->path}};
    case Kind::Table: break;
    default:
        for (int index = 0; index < component_count(value.kind()); ++index)
            parts.push_back(encode_number(value.components()[index]));
        return {{std::string(name_of(value.kind())), parts}};
    }
    SaveJson entries = SaveJson::array();
    for (const Value& item : value.table().items) parts.push_back(encode(item));
    for (const auto& [key, member] : value.table().entries)
        entries.push_back(SaveJson::array({encode(key), encode(member)}));
    return {{"items", std::move(parts)}, {"entries", std::move(entries)}};
}

Value decode(const SaveJson& json, const AssetLoader& load) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.contains("number")) return std::strtod(json["number"].get<std::string>().c_str(), nullptr);
    if (json.contains("asset")) return load(json["asset"].get<std::string>());
    if (json.contains("bytes")) {
        const auto bytes = json["bytes"].get<std::vector<unsigned char>>();
        return std::string(bytes.begin(), bytes.end());
    }
    for (const Kind kind : {Kind::Vec2, Kind::Vec3, Kind::Vec4, Kind::Quat, Kind::Color3, Kind::Color4}) {
        const auto parts = json.find(name_of(kind));
        if (parts == json.end()) continue;
        std::array<float, 4> floats{};
        for (int index = 0; index < component_count(kind); ++index)
            floats[index] = static_cast<float>(decode(parts->at(index), load).number());
        return Value::of_components(kind, floats.data());
    }
    Table table;
    for (const SaveJson& item : json.at("items")) table.items.push_back(decode(item, load));
    for (const SaveJson& entry : json.at("entries"))
        table.entries.emplace_back(decode(entry.at(0), load), decode(entry.at(1), load));
    return table;
}

} // namespace

std::string encode_save(const Value& value) {
    const SaveJson encoded = encode(value);
    return fmt::format("{{\"format\": {}, \"checksum\": \"{}\", \"value\": {}}}\n", kFormat, checksum_of(encoded),
                       encoded.dump());
}

Value decode_save(std::string_view text, const std::string& path, const AssetLoader& load) {
    const auto damaged = [&](std::string_view why) { return Error(fmt::format("{} is damaged: {}", path, why)); };
    try {
        require_utf8(text, path);
        require_shallow(text, path, kDeepestJson);
    } catch (const LoadError& failure) {
        throw damaged(failure.diagnostics().front().message);
    }
    try {
        const SaveJson file = SaveJson::parse(text);
        if (const int format = file.at("format"); format != kFormat)
            throw Error(fmt::format("{} is of format {}, and this version of tutti reads {}", path, format, kFormat));
        if (file.at("checksum") != checksum_of(file.at("value"))) throw damaged("its checksum is wrong");
        return decode(file["value"], load);
    } catch (const SaveJson::exception& failure) {
        const std::string_view message = failure.what(); // "[id] cause"
        throw damaged(message.substr(message.find(' ') + 1));
    }
}

} // namespace tutti
