#pragma once

#include "editor/stage.h"

namespace tutti::inspector {

/// Tells clients how the tree has changed since they last asked. The tree keeps a record only while someone does ask.
class TreeFeed {
public:
    static constexpr unsigned kEnabled = 1, kInstance = 2, kScripted = 4, kForeign = 8;

    struct Row {
        Ticket node = 0, parent = 0;
        std::uint64_t order = 0;
        std::string name;
        const TypeInfo* type = nullptr;
        unsigned flags = 0;
    };
    struct News {
        std::uint64_t revision = 0;
        bool is_complete = false;
        std::vector<Row> rows;
        std::vector<Ticket> removed;
    };

    std::uint64_t revision(const Tree& tree);
    News news(const Stage& stage, std::optional<std::uint64_t> since);
    /// Drops the record once the whole tree would be the shorter answer.
    void trim(Tree& tree);
    /// The nodes are others from now on, so no client's revision holds.
    void start_over(Tree& tree);

private:
    /// The tree's own revisions start anew with each world. This much is added to them.
    std::uint64_t offset_ = 0;
    std::uint64_t highest_told_ = 0;
    std::vector<NodeId> touched_;
};

} // namespace tutti::inspector
