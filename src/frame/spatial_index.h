#pragma once

#include <tutti/value.h>

#include <span>

#include <glm/common.hpp>

namespace tutti {

/// Finds points near a place. It is a tree of boxes over halves of the points, which works however they cluster.
///
/// Points that move only need their boxes fitted again, which is far cheaper than sorting them anew. Answers are
/// right either way, so they are sorted only once the boxes have grown.
class SpatialIndex {
public:
    struct Point {
        Vec3 position{0};
        NodeId node;
        std::uint64_t uid = 0;
    };

    /// Edit them freely, then call `update`.
    std::vector<Point> points;
    void update();

    /// Calls `visit(run)` for runs of points, among which are all whose distance squared is at most `reach`.
    /// `visit` may lower `reach`, which is why nearer runs come first.
    template <class Visit>
    void search(Vec3 centre, const float& reach, const Visit& visit) const {
        if (!points.empty()) search(1, points, centre, reach, visit);
    }

    static float length2(Vec3 offset) { return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z; }

private:
    static constexpr std::size_t kLeafSize = 16;
    static constexpr double kGrowthWorthSorting = 1.5;

    struct Box {
        Vec3 low, high;

        float distance2(Vec3 point) const {
            // Spelled so that it compiles without branches, which would be mispredicted half of the time.
            const auto nearest = [](float at, float from, float to) {
                const float above = at > from ? at : from;
                return above < to ? above : to;
            };
            return length2(Vec3(nearest(point.x, low.x, high.x), nearest(point.y, low.y, high.y),
                                nearest(point.z, low.z, high.z)) -
                           point);
        }
    };

    static Box bounds(std::span<const Point> run);
    static void arrange(std::span<Point> run);
    void fit();
    const Box& fit(std::size_t box, std::span<const Point> run);

    template <class Visit>
    void search(std::size_t box, std::span<const Point> run, Vec3 centre, const float& reach,
                const Visit& visit) const {
        if (run.size() <= kLeafSize) return visit(run);
        const std::span<const Point> halves[] = {run.first(run.size() / 2), run.subspan(run.size() / 2)};
        const float gaps[] = {boxes_[2 * box].distance2(centre), boxes_[2 * box + 1].distance2(centre)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t half : {nearer, 1 - nearer})
            if (gaps[half] <= reach) search(2 * box + half, halves[half], centre, reach, visit);
    }

    double spread_ = 0, sorted_spread_ = 0; ///< The sides of all leaves added up: now, and when last sorted.
    std::vector<Box> boxes_;                ///< Box n has the children 2n and 2n + 1.
};

} // namespace tutti
