// A node's switch, fields and exported variables, all reached in one way.
#pragma once

#include "frame/simulation.h"

namespace tutti {

inline constexpr std::string_view kSwitch = "enabled";

struct Property {
    std::string path;
    std::string script;       ///< Empty for a field, and for the switch.
    std::uint32_t repeat = 0; ///< How often the node has that script before this one.

    bool is_switch() const { return script.empty() && path == kSwitch; }
    bool operator==(const Property&) const = default;
};

/// A property of a live node. It holds until the next frame or reload.
struct Handhold {
    Slot node = 0;
    Property property;
    ValueType type;
    const Field* field = nullptr;
    const Variable* variable = nullptr;
    InstanceId instance = 0;
};

struct AttachedScript {
    InstanceId instance = 0;
    const Script* script = nullptr;
    std::uint32_t repeat = 0;
};

/// Those of a node's scripts that run, in order.
std::vector<AttachedScript> scripts_of(Simulation& world, Slot node);
/// The switch, the fields from the base down, and then the variables.
std::vector<Handhold> properties_of(Simulation& world, Slot node);
/// In the same order.
Values values_of(Simulation& world, Slot node);
/// Throws Error, with the nearest name, if the node has no such property.
Handhold find_property(Simulation& world, Slot node, const Property& property);
/// The same for a field, or else a variable of the first script that has it.
Handhold find_property(Simulation& world, Slot node, std::string_view name);

/// `value` as one of the property's type. Throws Error if it is of another, or is not one that the script allows.
Value checked(Simulation& world, const Handhold& hold, Value value);
void write(Simulation& world, const Handhold& hold, const Value& value);

/// What properties are before any file sets them.
class Defaults {
public:
    explicit Defaults(Simulation::Setup setup) : setup_(std::move(setup)) {}

    Value of(const Simulation& world, const Handhold& hold);

private:
    Simulation::Setup setup_;
    /// A getter may need its node to be in a world, and one more node in the real one would change its uids.
    std::unique_ptr<Simulation> showroom_;
    std::map<const TypeInfo*, Node*> samples_;
};

} // namespace tutti
