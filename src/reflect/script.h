#pragma once

#include <tutti/diagnostic.h>
#include <tutti/schema.h>

namespace tutti {

/// A script file, as far as the layers below the languages know it.
struct Script {
    std::string path;
    std::uint32_t index = 0; ///< In order of first use.
    bool loaded = false;     ///< If not, `problems` says why.
    Diagnostics problems;
    ScriptSchema schema;
    /// Every name that it gives `self` when it loads, with its line; 0 where that is not known.
    std::vector<std::pair<std::string, int>> keys;

    bool runs_alone = false;       ///< Its calls must run from start to end with the world to themselves.
    bool needs_first_lane = false; ///< It shares state with other scripts.
};

class ScriptSource {
public:
    /// Whether `script` has been asked for it. Its file may have gone since.
    virtual bool knows(const std::string& path) const = 0;
    /// Loads a script on first use. `path` is normalized, and is known or exists.
    virtual const Script& script(const std::string& path) = 0;

protected:
    ~ScriptSource() = default;
};

} // namespace tutti
