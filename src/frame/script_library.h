#pragma once

#include "frame/journal.h"

#include <deque>
#include <set>

namespace tutti {

/// For a script that needs the first lane, while a node that is to run it lives on another.
Diagnostic cannot_move_nodes_of(const Script& script);

/// The scripts that a world has loaded. Each problem with one is logged once.
class ScriptLibrary final : public ScriptSource {
public:
    ScriptLibrary(ScriptLanguage& language, Journal& journal) : language_(language), journal_(journal) {}

    bool knows(const std::string& path) const override { return by_path_.contains(path); }
    const Script& script(const std::string& path) override;
    const Script& operator[](std::uint32_t index) const { return scripts_[index]; }
    /// Puts a new version at the address of the old.
    void replace(Script script);

    /// Warns of the script's keys that hide members of a type it is put on.
    void check_against(const Script& script, const TypeInfo& type);

private:
    ScriptLanguage& language_;
    Journal& journal_;
    std::deque<Script> scripts_;
    TextMap<const Script*> by_path_;
    std::set<std::pair<const Script*, const TypeInfo*>> checked_;
};

} // namespace tutti
