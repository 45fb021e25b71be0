#pragma once

#include "core/hash.h"
#include "project/project.h"

#include <tutti/asset.h>

namespace tutti {

void register_asset_types(Registry& types);

/// The assets of one world. Any thread may look one up; loading needs the world to itself.
class Assets {
public:
    explicit Assets(const Project& project) : project_(project) {}

    /// Null if it has not been loaded.
    Asset find(std::string_view path) const;
    /// Null if this world has loaded none with that uid.
    Asset find(std::uint64_t uid) const;
    /// A missing file gives an asset without a value. Throws Error if the path or the file is wrong.
    Asset load(std::string_view path);
    /// By its extension, or for TOML by what it holds. Throws Error if that is broken.
    const TypeInfo& type_for(const std::string& path) const;

    /// Null unless that file has been loaded as a `Data` asset.
    Asset find_data(const std::string& file) const;
    /// Reads such a file again, in place, so that all who hold the asset see the change. False if it is missing or
    /// empty, or says the same as before. Throws Error if it is wrong.
    bool reload_data(const std::string& file);

private:
    const Project& project_;
    TextMap<Asset> by_spelling_;
    std::unordered_map<std::uint64_t, std::shared_ptr<AssetFile>> by_uid_;
};

} // namespace tutti
