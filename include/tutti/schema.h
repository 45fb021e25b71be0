#pragma once

#include <tutti/type_info.h>

namespace tutti {

/// A variable that a script exports.
struct Variable {
    std::string path; ///< With its groups: "combat/crits/chance".
    ValueType type;
    Value initial;
    std::string tooltip;
    std::optional<std::pair<double, double>> range;
    std::vector<std::string> choices;
    std::vector<std::string> formerly; ///< Earlier paths, whose values in files it takes.
    int line = 0;
};

struct ScriptSchema {
    std::vector<std::string> functions; ///< The lifecycle functions that it has.
    std::vector<Variable> variables;    ///< In source order.
};

/// As `tutti schema` prints it.
std::string to_json(const ScriptSchema& schema);

} // namespace tutti
