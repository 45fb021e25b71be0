// Sorts a file's cells into groups that may hold the same table.
//
// This is Steensgaard's analysis: a copy merges two groups, and merging two groups merges the groups of their fields.
// It is coarse, but takes nearly linear time and sees through locals, fields, parameters and results alike.
#pragma once

#include "source/moves.h"

namespace tutti::lua::source {

class Aliases {
public:
    /// A group is named by one of its cells.
    using Group = Cell;
    using Fields = std::map<std::string_view, Group>;

    Aliases(const Chunk& chunk, const Calls& calls, const Moves& moves, bool is_module);

    std::size_t size() const { return groups_.size(); }
    Group group_of(Cell cell) const;
    /// Once a table is indexed by a computed key, all its fields are one.
    bool is_blurred(Group group) const { return groups_[group].is_blurred; }
    /// The key that `key` is filed under.
    std::string_view slot_of(Group group, std::string_view key) const { return is_blurred(group) ? "" : key; }
    const Fields& fields(Group group) const { return groups_[group].fields; }

    /// By group: whether it is one of `roots`, or a table inside one.
    std::vector<bool> reachable_from(std::vector<Cell> roots) const;

private:
    struct Node {
        Group parent = 0;
        std::size_t members = 1;
        bool is_blurred = false;
        Fields fields;
    };

    Group add_group();
    void merge(Cell a, Cell b);
    void merge_pending();
    void blur(Group group);
    void link(const Access& access);
    void link_selves(const Chunk& chunk, const Calls& calls, const Moves& moves, bool is_module);

    std::vector<Node> groups_;
    std::vector<Move> pending_;
};

} // namespace tutti::lua::source
