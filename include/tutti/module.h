// A module is a part of an engine that each world has one of, such as its physics:
//
//     types.module<Wind>("Wind").method("at", &Wind::at).reach(tutti::Reach::Tree);
//
// Scripts call its methods through a global table, as in `Wind.at(position)`, and C++ has `world.module<Wind>()`.
#pragma once

#include <tutti/project.h>
#include <tutti/workers.h>
#include <tutti/world.h>

namespace tutti {

/// All of this outlives the module. The world is still empty when the module is made, and again when it ends.
struct ModuleSetup {
    World& world;
    const ProjectSettings& settings;
    Workers& workers;
};

class Module {
public:
    Module() = default;
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    virtual ~Module() = default;

    // These have the world to themselves, and what they throw is logged. An editor's world has no ticks or steps.

    /// Once a frame, after `tick` and the timers. `steps` fixed steps follow in this frame.
    virtual void after_ticks([[maybe_unused]] int steps) {}
    /// One fixed step, after its `physicsTick`. What it emits is delivered before the next.
    virtual void step([[maybe_unused]] double seconds) {}
    virtual void reparented([[maybe_unused]] Node& node) {}

    /// A watched node is about to get another transform. Like a `local()` function this runs beside other lanes, so
    /// keep notes apart by `Node::lane`. Throwing Error refuses the change.
    virtual void moving([[maybe_unused]] Node3D& node, [[maybe_unused]] const Transform& to) {}
};

template <class T, class... Extras>
TypeBuilder<T, Module> Registry::module(std::string name, Extras... extras) {
    TypeInfo& type = add(std::move(name), Kind::Object, nullptr);
    type.make_module = [extras...](const ModuleSetup& setup) { return std::make_shared<T>(setup, extras...); };
    by_cpp_type_[typeid(T)] = &type;
    return {*this, type};
}

} // namespace tutti
