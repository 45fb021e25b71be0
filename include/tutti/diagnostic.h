#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace tutti {

enum class Severity : std::uint8_t { Trace, Info, Warning, Error };

/// A problem in one of the user's files.
struct Diagnostic {
    std::string file; ///< Relative to the project folder.
    int line = 0;     ///< From 1; 0 when the file as a whole is at fault.
    std::string message;
    Severity severity = Severity::Error;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// `file:line: error: message`
std::string to_string(const Diagnostic& diagnostic);
bool has_errors(const Diagnostics& diagnostics);

/// A request that cannot be met: a wrong value, an unknown name, a node that is gone.
/// Thrown under a script, it becomes that script's error.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A project, scene or script that cannot be loaded, with every problem that was found in it.
class LoadError : public Error {
public:
    explicit LoadError(Diagnostics diagnostics);
    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    Diagnostics diagnostics_;
};

} // namespace tutti
