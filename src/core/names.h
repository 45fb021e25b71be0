#pragma once

#include "core/hash.h"

#include <tutti/server_values.h>

#include <shared_mutex>
#include <unordered_set>

namespace tutti {

/// The interned texts of one server. Any thread may use it.
class Names {
public:
    Name intern(std::string_view text);

private:
    std::shared_mutex mutex_;
    std::unordered_set<std::string, TextHash, std::equal_to<>> texts_;
};

} // namespace tutti
