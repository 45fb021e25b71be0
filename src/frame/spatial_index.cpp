#include "frame/spatial_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace tutti {

SpatialIndex::Box SpatialIndex::bounds(std::span<const Point> run) {
    constexpr float kFar = std::numeric_limits<float>::infinity();
    Box box{Vec3(kFar), Vec3(-kFar)};
    // With the point second, a coordinate that is not a number is passed over.
    for (const Point& point : run) box = {glm::min(box.low, point.position), glm::max(box.high, point.position)};
    return box;
}

void SpatialIndex::arrange(std::span<Point> run) {
    if (run.size() <= kLeafSize) return;
    const Box box = bounds(run);
    const Vec3 size = box.high - box.low;
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = run.size() / 2;
    std::ranges::nth_element(run, run.begin() + static_cast<std::ptrdiff_t>(half), {}, [axis](const Point& point) {
        return std::isnan(point.position[axis]) ? 0 : point.position[axis];
    });
    arrange(run.first(half));
    arrange(run.subspan(half));
}

void SpatialIndex::update() {
    fit();
    if (spread_ <= kGrowthWorthSorting * sorted_spread_) {
        sorted_spread_ = std::min(sorted_spread_, spread_);
        return;
    }
    arrange(points);
    fit();
    sorted_spread_ = spread_;
}

void SpatialIndex::fit() {
    spread_ = 0;
    boxes_.resize(2 * std::bit_ceil(points.size() / kLeafSize + 1));
    fit(1, points);
}

const SpatialIndex::Box& SpatialIndex::fit(std::size_t box, std::span<const Point> run) {
    if (run.size() <= kLeafSize) {
        boxes_[box] = bounds(run);
        const Vec3 size = boxes_[box].high - boxes_[box].low;
        if (const float sides = size.x + size.y + size.z; std::isfinite(sides)) spread_ += sides;
        return boxes_[box];
    }
    const Box& left = fit(2 * box, run.first(run.size() / 2));
    const Box& right = fit(2 * box + 1, run.subspan(run.size() / 2));
    return boxes_[box] = {glm::min(left.low, right.low), glm::max(left.high, right.high)};
}

} // namespace tutti
