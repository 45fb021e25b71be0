#pragma once

#include "frame/journal.h"
#include "jobs/pool.h"
#include "project/project.h"

#include <tutti/module.h>

namespace tutti {

/// A world's instance of each registered module. They are called in the order of their registration.
class Modules final : private Workers {
public:
    Modules(World& world, const Project& project, Pool& pool, Journal& journal);

    /// Throws Error if the type is no module.
    Module& of(const TypeInfo& type) const;

    void after_ticks(int steps);
    void step(double seconds);
    void reparented(Node& node);
    void moving(Node3D& node, const Transform& to) const;

    /// How long the modules' jobs have kept the frame thread, and their times added up.
    double shared_seconds() const { return shared_seconds_; }
    double job_seconds() const { return job_seconds_; }

private:
    struct Entry {
        const TypeInfo* type;
        std::shared_ptr<Module> module;
    };

    std::size_t threads() const override { return pool_.threads(); }
    void for_each(std::size_t count, const std::function<void(std::size_t)>& job) override;
    template <class Call>
    void tell_all(const Call& call);

    Pool& pool_;
    Journal& journal_;
    std::vector<Entry> entries_;
    double shared_seconds_ = 0, job_seconds_ = 0;
};

} // namespace tutti
