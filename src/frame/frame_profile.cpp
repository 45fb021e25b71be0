#include "frame/frame_profile.h"

#include <algorithm>

namespace tutti {
namespace {

std::string_view phase_of(const Batch& batch) {
    switch (batch.kind) {
    case Calls::Kind::Phase: return name_of(batch.phase);
    case Calls::Kind::Message: return "messages";
    case Calls::Kind::Alarm: return "timers";
    default: return "load";
    }
}

std::string_view code_of(const Batch& batch) {
    if (batch.script) return batch.script->path;
    return batch.type ? batch.type->name : std::string_view();
}

} // namespace

void FrameProfile::add(Part part, const Batch& batch, std::size_t calls, bool waited, double start) {
    const double end = now();
    std::string name(part == Part::Resumed ? std::string_view() : code_of(batch));
    lanes_[batch.key.lane].spans.push_back(
        {part, waves_ - 1, round_, batch.key.lane, phase_of(batch), std::move(name), calls, waited, start, end});
}

void FrameProfile::add_lone(const Batch& pattern, double start) {
    if (lone_phase_ != phase_of(pattern)) begin_wave();
    lone_phase_ = phase_of(pattern);
    add(Part::Serial, pattern, 1, false, start);
}

std::vector<FrameProfile::Span> FrameProfile::spans() const {
    std::vector<Span> all;
    for (const LaneSpans& lane : lanes_) all.insert(all.end(), lane.spans.begin(), lane.spans.end());
    std::ranges::sort(all, {}, &Span::start);
    return all;
}

} // namespace tutti
