#pragma once

#include "editor/cast.h"
#include "editor/properties.h"

namespace tutti {

/// The values that a scene's nodes had once they were started, or were given by an edit. Whatever differs from these
/// has been changed by a script or the host since.
class Baseline {
public:
    struct Drift {
        Slot node = 0;
        Property property;
        Value value;
    };

    void record(Simulation& world, const Cast& cast);
    /// `column` is a place in `values_of`.
    void record(Slot role, std::size_t column, Value value) { rows_[role].values.at(column) = std::move(value); }
    const Value& at(Slot role, std::size_t column) const { return rows_[role].values.at(column); }
    std::vector<Drift> drift(Simulation& world, const Cast& cast) const;
    /// After a reload: takes in the variables that are new. Nothing if no schema has changed; otherwise those
    /// that are new or declared anew, and hold only a default.
    std::optional<std::vector<Handhold>> follow_schemas(Simulation& world, const Cast& cast);

private:
    struct Column {
        Property property;
        ValueType type;
        Value initial;
        std::vector<std::string> formerly;
        bool is_saved = true;
        bool operator==(const Column&) const = default;
    };
    using Layout = std::shared_ptr<const std::vector<Column>>;
    /// By the indices of a node's type and scripts.
    using Layouts = std::map<std::vector<std::uint32_t>, Layout>;
    struct Row {
        Layout layout;
        Values values;
    };

    static const Layout& layout_of(Simulation& world, Slot node, Layouts& known);

    std::vector<Row> rows_; ///< By role.
};

} // namespace tutti
