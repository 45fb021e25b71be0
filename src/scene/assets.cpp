#include "scene/assets.h"

#include "project/document.h"
#include "scene/data_file.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

namespace tutti {
namespace {

/// A script's numbers hold 53 bits.
std::uint64_t uid_of(const std::string& file) { return mix(0, stable_hash(file)) >> 11U; }

} // namespace

void register_asset_types(Registry& types) {
    types.asset("Asset", {});
    types.asset("Texture", {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds", ".ktx", ".ktx2", ".hdr", ".webp"});
    types.asset("Mesh", {".obj", ".gltf", ".glb", ".fbx"});
    types.asset("Sound", {".wav", ".ogg", ".mp3", ".flac"});
    types.asset("Script", {".lua"});
    types.asset("Prefab", {});
    types.asset("Data", {".toml", ".json"},
                [](std::string_view path, std::string_view text) { return parse_data(text, std::string(path)); });
}

Asset Assets::find(std::string_view path) const {
    const auto found = by_spelling_.find(path);
    return found == by_spelling_.end() ? nullptr : found->second;
}

Asset Assets::find(std::uint64_t uid) const {
    const auto found = by_uid_.find(uid);
    return found == by_uid_.end() ? nullptr : found->second;
}

Asset Assets::load(std::string_view path) {
    if (Asset known = find(path)) return known;
    const std::string file = project_.files.resolve(path);
    const std::uint64_t uid = uid_of(file);
    Asset asset = find(uid);
    if (!asset) {
        AssetFile loaded{"res://" + file, uid, &type_for(file), project_.files.exists(file)};
        if (loaded.has_value && loaded.type->load) {
            constexpr auto kAnySize = std::numeric_limits<std::uintmax_t>::max();
            const std::string bytes =
                project_.files.read(file, loaded.type->name == "Data" ? ProjectFiles::kLargestText : kAnySize);
            try {
                loaded.content = loaded.type->load(file, bytes);
            } catch (const LoadError&) {
                throw;
            } catch (const std::exception& failure) {
                throw Error(fmt::format("cannot load \"{}\": {}", file, failure.what()));
            }
        }
        asset = by_uid_[uid] = std::make_shared<AssetFile>(std::move(loaded));
    }
    return by_spelling_[std::string(path)] = asset;
}

Asset Assets::find_data(const std::string& file) const {
    const Asset asset = find(uid_of(file));
    return asset && asset->type->name == "Data" ? asset : nullptr;
}

bool Assets::reload_data(const std::string& file) {
    const std::string text = project_.files.exists(file) ? project_.files.read(file) : "";
    if (text.empty()) return false;

    AssetFile& asset = *by_uid_.at(uid_of(file));
    Value data = parse_data(text, file);
    if (asset.has_value && std::any_cast<const Value&>(asset.content) == data) return false;
    asset.content = std::move(data);
    asset.has_value = true;
    return true;
}

const TypeInfo& Assets::type_for(const std::string& path) const {
    std::string lowered = path;
    std::ranges::transform(lowered, lowered.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (lowered.ends_with(".toml") && project_.files.exists(path) &&
        describes_nodes(parse_toml(project_.files.read(path), path)))
        return *project_.types.find("Prefab");

    const auto matches = [&](const std::string& extension) { return lowered.ends_with(extension); };
    const auto& types = project_.types.all();
    const auto found = std::find_if(types.rbegin(), types.rend(), [&](const TypeInfo& type) {
        return std::ranges::any_of(type.extensions, matches);
    });
    return found == types.rend() ? *project_.types.find("Asset") : *found;
}

} // namespace tutti
