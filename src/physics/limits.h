// The numbers that may reach a simulator. Far beyond them its floats overflow, and it may never come back.
#pragma once

#include <tutti/value.h>

namespace tutti::physics {

struct Range {
    float least, most;

    // NaN is in no range.
    bool has(float number) const { return number >= least && number <= most; }
    bool has(Vec3 vector) const { return has(vector.x) && has(vector.y) && has(vector.z); }
};

inline constexpr Range kCoordinates{-1e9F, 1e9F};
inline constexpr Range kSizes{1e-4F, 1e6F};
inline constexpr Range kMasses{1e-6F, 1e12F};
inline constexpr Range kForces{-1e15F, 1e15F};
inline constexpr Range kFrictions{0, 1e3F};
inline constexpr Range kRestitutions{0, 1};

[[noreturn]] void refuse(const char* subject, Range range, float given);
[[noreturn]] void refuse(const char* subject, Range range, Vec3 given);

/// Gives the value back, or throws Error. A field's setter needs no `subject`.
template <class T>
[[gnu::always_inline]] inline T within(Range range, T given, const char* subject = "") {
    if (!range.has(given)) refuse(subject, range, given);
    return given;
}

} // namespace tutti::physics
