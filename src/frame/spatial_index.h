#pragma once

#include <tutti/value.h>

#include <span>

#include <glm/common.hpp>

namespace tutti {

/// Finds points near a place. It is a tree of boxes over halves of the points, which works however they cluster.
///
/// Points that move only need their boxes fitted again, which is far cheaper than sorting them anew. Answers are
/// right either way; `arrange` just keeps them quick.
class SpatialIndex {
public:
    struct Point {
        Vec3 position{0};
        NodeId node;
        std::uint64_t uid = 0;
    };

    /// Edit them freely, then call `fit`.
    std::vector<Point> points;

    /// Sorts the points so that the boxes are small.
    void arrange() { arrange(points); }
    void fit();

    /// Calls `visit(point, distance squared)` for each point whose distance squared is at most `reach`, nearer boxes
    /// first. `visit` may lower `reach`.
    template <class Visit>
    void search(Vec3 centre, const float& reach, const Visit& visit) const {
        if (!points.empty()) search(1, points, centre, reach, visit);
    }

private:
    static constexpr std::size_t kLeafSize = 16;

    struct Box {
        Vec3 low, high;
        float distance2(Vec3 point) const { return length2(glm::max(glm::max(low - point, point - high), Vec3(0))); }
    };

    static float length2(Vec3 offset) { return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z; }
    static Box bounds(std::span<const Point> run);
    static void arrange(std::span<Point> run);
    const Box& fit(std::size_t box, std::span<const Point> run);

    template <class Visit>
    void search(std::size_t box, std::span<const Point> run, Vec3 centre, const float& reach,
                const Visit& visit) const {
        if (run.size() <= kLeafSize) {
            for (const Point& point : run)
                if (const float square = length2(point.position - centre); square <= reach) visit(point, square);
            return;
        }
        const std::span<const Point> halves[] = {run.first(run.size() / 2), run.subspan(run.size() / 2)};
        const float gaps[] = {boxes_[2 * box].distance2(centre), boxes_[2 * box + 1].distance2(centre)};
        const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const std::size_t half : {nearer, 1 - nearer})
            if (gaps[half] <= reach) search(2 * box + half, halves[half], centre, reach, visit);
    }

    std::vector<Box> boxes_; ///< Box n has the children 2n and 2n + 1.
};

} // namespace tutti
