#pragma once

#include "frame/spatial_index.h"
#include "jobs/pool.h"
#include "scene/tree.h"

namespace tutti {

/// Which nodes carry which tags. Lists and searches answer as of the last `refresh`, less the nodes that are gone, so
/// any thread may use them in a round.
class Tags {
public:
    Tags(const Tree& tree, Pool& pool) : tree_(tree), pool_(pool) {}

    bool has(Slot slot, std::string_view tag) const;
    /// Sorted.
    std::vector<std::string> carried_by(Slot slot) const;
    // In uid order. Of two that are equally near, the older is the nearest.
    void list(std::string_view tag, std::vector<Slot>& found) const;
    void within(std::string_view tag, Vec3 centre, double radius, std::vector<Slot>& found) const;
    Slot nearest(std::string_view tag, Vec3 centre, double radius) const;

    // These need the world to themselves.
    void set(Slot slot, std::string_view tag, bool on);
    void erase(Slot slot);
    void refresh();
    /// Positions are followed only in a world that searches by them.
    void track_positions();
    bool tracks_positions() const { return tracks_positions_; }

private:
    static constexpr std::size_t kPointsWorthAJob = 1024;
    static constexpr std::size_t kSettledPerChange = 4;

    struct Member {
        std::uint64_t uid;
        NodeId node;
        auto operator<=>(const Member&) const = default;
    };
    struct Tag {
        std::vector<Member> members;
        std::vector<Member> joined; ///< Since the last refresh.
        bool has_lost = false, was_taken_off = false;
        // Adding a point to an index or closing a gap in it spoils its order. So newcomers have a small one of their
        // own and leavers become holes, until there are enough of them to be worth sorting all.
        SpatialIndex settled, recent;
        std::size_t holes = 0;

        template <class Visit>
        void search(Vec3 centre, const float& reach, const Visit& visit) const {
            settled.search(centre, reach, visit);
            recent.search(centre, reach, visit);
        }
    };

    const Tag* find(std::string_view tag) const;
    bool carries(NodeId node, const Tag& tag) const;
    void update_members(Tag& tag);
    void drop_leavers(Tag& tag);
    void update_positions(Tag& tag);

    const Tree& tree_;
    Pool& pool_;
    TextMap<Tag> tags_;
    std::unordered_map<Slot, std::vector<Tag*>> carried_;
    bool tracks_positions_ = false;
};

} // namespace tutti
