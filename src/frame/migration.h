// What becomes of exported values when a script's schema changes.
#pragma once

#include <tutti/schema.h>

namespace tutti {

/// Whether the value of `before` stays where it is, as that of `after`.
bool keeps_value(const Variable& before, const Variable& after);

/// A tuned value that its script has no variable for at present.
struct ShelvedValue {
    std::string path;
    ValueType type;
    Value value;
};
using Shelf = std::vector<ShelvedValue>;

/// Finds new places for the values that cannot stay where they are. A value is tuned if it is not the default.
class Migration {
public:
    struct Outcome {
        Values assignments;      ///< Paths and values, in turn.
        std::size_t shelved = 0; ///< How many of the shelf's last values are new to it.
    };

    Migration(std::vector<Variable> before, std::vector<Variable> after);

    /// If not, an instance with an empty shelf needs no `apply`.
    bool displaces_values() const { return !displaced_.empty(); }
    /// `values` are an instance's, in the order of the old schema.
    Outcome apply(const Values& values, Shelf& shelf) const;

private:
    struct Displaced {
        std::size_t from = 0;
        std::optional<std::size_t> to;
    };

    std::vector<Variable> before_, after_;
    std::vector<std::optional<std::size_t>> kept_from_; ///< By new variable.
    std::vector<Displaced> displaced_;
};

} // namespace tutti
