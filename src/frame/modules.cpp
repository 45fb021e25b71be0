#include "frame/modules.h"

#include <chrono>
#include <numeric>

namespace tutti {
namespace {

template <class Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

Modules::Modules(World& world, const Project& project, Pool& pool, Journal& journal) : pool_(pool), journal_(journal) {
    for (const TypeInfo& type : project.types.all())
        if (type.make_module) entries_.push_back({&type, type.make_module({world, project.settings, *this})});
}

Module& Modules::of(const TypeInfo& type) const {
    for (const Entry& entry : entries_)
        if (entry.type == &type) return *entry.module;
    throw Error(type.name + " is not one of this world's modules");
}

template <class Call>
void Modules::tell_all(const Call& call) {
    for (const Entry& entry : entries_)
        journal_.attempt([&] { call(*entry.module); }, [&] { return LogLine{.file = entry.type->name}; });
}

void Modules::after_ticks(int steps) {
    tell_all([&](Module& module) { module.after_ticks(steps); });
}

void Modules::step(double seconds) {
    tell_all([&](Module& module) { module.step(seconds); });
}

void Modules::reparented(Node& node) {
    tell_all([&](Module& module) { module.reparented(node); });
}

void Modules::moving(Node3D& node, const Transform& to) const {
    for (const Entry& entry : entries_) entry.module->moving(node, to);
}

void Modules::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
    static_assert(kMostJobs <= Pool::kMostJobs);
    if (count > kMostJobs) throw Error("for_each takes at most " + std::to_string(kMostJobs) + " jobs");
    if (count == 1) return job(0);
    std::array<double, kMostJobs> seconds{};
    shared_seconds_ += seconds_of(
        [&] { pool_.for_each(count, [&](std::size_t index) { seconds[index] = seconds_of([&] { job(index); }); }); });
    job_seconds_ = std::accumulate(seconds.begin(), seconds.begin() + count, job_seconds_);
}

} // namespace tutti
