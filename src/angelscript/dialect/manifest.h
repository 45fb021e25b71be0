// What lowered code refers to by number: functions, names and globals for the backend, and generated helpers.
#pragma once

#include "core/hash.h"
#include "dialect/program.h"

namespace tutti::as {

/// Stands in for a handler that is refused, in code that is compiled only for its other errors.
std::string any_callback();

/// Asking twice for one thing gives the same answer.
class Manifest {
public:
    Manifest(Program& program, LoweredModule& module) : program_(program), module_(module) {}

    std::size_t index_of(const Function& function);
    bool has(const Function& function) const { return functions_.contains(&function); }
    /// Of a target of `SetConstGlobalVar`.
    std::size_t index_of(const Variable& global);
    bool has(const Variable& global) const { return globals_.contains(&global); }

    // These give the name of something to use in lowered code.
    /// An hstring.
    std::string name_constant(std::string_view text);
    /// A function that gives back the handle it is given, and throws for null.
    std::string null_check(const Type& type);
    /// A function that gives back what it is given, converted to that type.
    std::string conversion(const Type& type);
    /// A variable for a function to return a reference to, where it will never get.
    std::string placeholder(const Type& type);
    std::string funcdef(const Function& signature);

    /// The file that declares the helpers.
    SourceFile generated_file() const;

private:
    /// `pattern` has a `$` for the name.
    std::string generate(const std::string& pattern);

    Program& program_;
    LoweredModule& module_;
    std::unordered_map<const Function*, std::size_t> functions_;
    std::unordered_map<const Variable*, std::size_t> globals_;
    TextMap<std::size_t> names_;
    TextMap<std::string> helpers_;
    std::string generated_;
};

} // namespace tutti::as
