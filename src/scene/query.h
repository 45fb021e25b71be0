// A query is a name, a slash path of names, or a URI: node://root/..., node://world/..., node://global/...
#pragma once

#include "scene/tree.h"

namespace tutti {

struct Query {
    enum class Origin : std::uint8_t { Asker, InstanceRoot, World, Global };

    /// Throws Error if it is malformed. The result points into `text`.
    static Query parse(std::string_view text);

    Origin origin = Origin::Asker;
    std::string_view path; ///< Empty for the origin itself.
};

/// The first match, or 0. `instance_root` stands in for the asker's own where a file further out wrote the query.
Slot find_first(const Tree& tree, Slot asker, const Query& query, Slot instance_root = 0);
/// Every match in tree order, inside prefab instances too.
std::vector<Slot> find_all(const Tree& tree, Slot asker, const Query& query);

} // namespace tutti
