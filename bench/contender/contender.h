// The one stopwatch that every contender is timed with.
#pragma once

#include "contender/trial.h"

#include <memory>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>

namespace tutti::bench {

/// A loaded scene that is ready for its first frame.
class Contender {
public:
    virtual ~Contender() = default;

    virtual void step() = 0;
    virtual Checksums checksums() = 0;
    virtual Faults faults() const { return {}; }
    /// Running totals, by name.
    virtual std::map<std::string, double> counters() const { return {}; }
};

void add_transform(Checksum& sum, const glm::vec3& position, const glm::quat& rotation);

using Loader = std::unique_ptr<Contender> (*)(const Trial&);

/// A contender's `main`: runs the trial that is its argument, and prints the measurement.
int run_trial(int argc, char** argv, Loader load);

template <class T>
int run_trial(int argc, char** argv) {
    const Loader load = [](const Trial& trial) -> std::unique_ptr<Contender> { return std::make_unique<T>(trial); };
    return run_trial(argc, argv, load);
}

} // namespace tutti::bench
