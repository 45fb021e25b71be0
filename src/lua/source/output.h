// The lowered chunk while it is being written: the edited file, and a first line that declares what the edits use.
//
//     local __import = ... local __idiv = __import("idiv") return function(...) <file>
//     end
#pragma once

#include "source/edits.h"

namespace tutti::lua::source {

class Output {
public:
    Output(const Chunk& chunk, bool has_own_globals);

    Edits& edits() { return edits_; }

    /// A name that none of the file's variables has.
    std::string hidden(std::string_view name) const { return prefix_ + std::string(name); }
    /// The local that holds one of the runtime's functions.
    std::string runtime(std::string_view name);
    /// Turns a unary or binary operation into a call of one of those. `leading` goes before the operands.
    void call_instead(std::string_view name, const Expr& operation, std::string_view leading = {});
    /// The local that holds "vec3" or "math.min"; empty if there is no room for another.
    std::string hoist(const std::string& library_name);
    /// Has the file read a global from a local of that name, which holds `import`. Does nothing if there is no room.
    void hoist_as(const std::string& global, const std::string& import);

    /// Takes room for upvalues that an optimisation would add to any function. False if one could pass its limit.
    bool reserve_upvalues(std::size_t count);
    /// Adds a statement that runs once a lane.
    void add_to_prologue(std::string_view statement) { prologue_.append(statement).append(" "); }

    /// Whether there is room for the upvalue that lifted functions are read from.
    bool can_lift() { return !lift_mark_.empty() || reserve_upvalues(1); }
    /// Moves a function that captures nothing into a second chunk with the same line numbers. For a statement, the
    /// tokens start at its parameters.
    void lift(TokenIndex first, TokenIndex last, bool is_statement);

    /// Whether the private globals are fields of a table, as there are too many to be locals.
    bool spills_globals() const { return spills_globals_; }
    /// How the lowered code reads or assigns the variable.
    std::string spelling(const Variable& variable, bool is_assigned);

    std::string finish() const;

private:
    const std::string& import_as(const std::string& name, const std::string& local);
    std::string declare_private_globals() const;

    const Chunk& chunk_;
    Edits edits_;
    std::string prefix_;
    std::string prologue_;
    std::string lift_mark_; ///< Stands before and after each lifted function, and nowhere in the file.
    std::unordered_set<std::string> taken_names_;
    std::unordered_map<std::string, std::string> imports_;
    std::size_t spare_upvalues_ = 0;
    bool has_own_globals_;
    bool spills_globals_ = false;
};

} // namespace tutti::lua::source
