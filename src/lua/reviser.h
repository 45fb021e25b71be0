#pragma once

#include "lua/backend.h"

namespace tutti::lua {

/// Decides which edited files a world takes in. Edits are tried on the side, with all that depends on them, and no
/// lane hears of them unless every script that ran before still loads.
class Reviser {
public:
    explicit Reviser(Backend& backend) : backend_(backend), world_(backend.simulation) {}

    /// As `ScriptLanguage::revise`.
    std::vector<Script> revise(const FileChanges& changes);

private:
    using Texts = std::map<std::string, std::string>; ///< By path.

    /// What a trial changes in the back end.
    struct Snapshot {
        CodeStore code;
        std::vector<Backend::LoadedScript> scripts;
    };
    struct Trial {
        Texts edits;
        std::set<std::string> stale; ///< The files that must run again.
        std::vector<Script> scripts;

        // If it has failed.
        Diagnostics problems;
        std::string failed_file;
    };

    /// Returns whether the file says something that it did not before.
    bool note_edit(const std::string& path);
    /// Leaves the back end with as many of the waiting edits as load, and reports the rest. `readers` must run again
    /// for their data, and `news` have just been saved.
    Trial settle(std::set<std::string> readers, const std::set<std::string>& news, const Snapshot& before);
    /// Logs them, whether or not they have been logged before.
    void report(const Diagnostics& problems) const;
    /// Leaves the back end with the new code, whether that loads or not.
    Trial attempt(Texts edits, std::set<std::string> stale, const Snapshot& before);
    bool try_file(const std::string& path, const CodeStore& before, Trial& trial);
    bool try_script(const Script& old, Trial& trial);
    bool lives_off_first_lane(const Script& script) const;
    /// The edits to do without, after a trial that failed.
    std::set<std::string> blame(const Trial& trial) const;
    void tell_lanes(const Trial& trial, const CodeStore& before, const std::vector<Asset>& data);

    Backend& backend_;
    Simulation& world_;
    /// Edits that are not in use. They are tried again with each new one, which may be what they were missing.
    Texts waiting_;
    std::map<std::string, Diagnostics> refusals_; ///< Why each of them was last refused.
};

} // namespace tutti::lua
