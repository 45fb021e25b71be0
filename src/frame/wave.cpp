#include "frame/wave.h"

#include <algorithm>

namespace tutti {

Batch& Wave::batch_like(const Batch& pattern) {
    const auto [place, is_new] = batches_.try_emplace(pattern.key, pattern);
    if (is_new) place->second.entries = {0};
    stale_ |= place->second.size() == 0;
    return place->second;
}

void Wave::erase(const Batch& batch) {
    batches_.erase(Batch::Key(batch.key));
    stale_ = true;
}

void Wave::clear() {
    if (!stale_ && in_order_.empty()) return;
    for (auto& [key, batch] : batches_) {
        batch.entries.assign(1, 0);
        batch.nodes.clear();
    }
    stale_ = true;
}

std::span<const Wave::Job> Wave::jobs() {
    if (!std::exchange(stale_, false)) return jobs_;
    in_order_.clear();
    jobs_.clear();
    for (const auto& [key, batch] : batches_)
        if (batch.size() > 0) in_order_.push_back(&batch);
    for (auto first = in_order_.begin(); first != in_order_.end();) {
        const JobId id = (*first)->key.job;
        const auto end = std::find_if(first, in_order_.end(), [&](const Batch* batch) { return batch->key.job != id; });
        jobs_.push_back({id, {std::exchange(first, end), end}});
    }
    return jobs_;
}

} // namespace tutti
