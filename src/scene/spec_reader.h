#pragma once

#include "project/document.h"
#include "scene/assets.h"
#include "scene/blueprint.h"

namespace tutti {

/// Reads what a file says about one node: its scripts, fields, variables and so on.
class SpecReader {
public:
    /// What goes to `errors` stops the file from loading; what goes to `notes` does not. `misfits` is one of the two,
    /// and gets what an edit to another file can cause: a variable of another type, an override of a node that is gone.
    SpecReader(ElementReader errors, ElementReader notes, ElementReader misfits, const Project& project, Assets& assets,
               ScriptSource& scripts)
        : errors_(std::move(errors)), notes_(std::move(notes)), misfits_(std::move(misfits)), project_(project),
          assets_(assets), scripts_(scripts) {}

    /// The keys that `read` understands.
    static std::vector<std::string> keys();
    /// Adds to `spec`, for a node that lies `depth` below the file's root.
    void read(const Element& table, std::uint32_t depth, NodeSpec& spec) const;

    const ElementReader& errors() const { return errors_; }
    const ElementReader& misfits() const { return misfits_; }
    const Registry& types() const { return project_.types; }

private:
    void read_script(const Element& path, NodeSpec& spec) const;
    void read_field(const Element& element, std::uint32_t depth, NodeSpec& spec) const;
    void read_variable(const Element& element, const std::string& path, std::uint32_t depth, NodeSpec& spec) const;
    void note_undeclared(const Element& element, const std::string& path, const NodeSpec& spec) const;

    std::optional<Value> value(const Element& element, const ValueType& type, const std::string& subject) const;
    std::optional<Value> query(const Element& element) const;
    std::optional<Value> asset(const Element& element, const ValueType& type, const std::string& subject) const;

    ElementReader errors_, notes_, misfits_;
    const Project& project_;
    Assets& assets_;
    ScriptSource& scripts_;
};

} // namespace tutti
