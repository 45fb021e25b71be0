#include "core/names.h"

#include <mutex>

namespace tutti {

Name Names::intern(std::string_view text) {
    if (text.empty()) return {};
    {
        const std::shared_lock reading(mutex_);
        if (const auto found = texts_.find(text); found != texts_.end()) return {&*found};
    }
    const std::scoped_lock writing(mutex_);
    return {&*texts_.emplace(text).first};
}

} // namespace tutti
