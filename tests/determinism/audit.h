#pragma once

#include <tutti/tutti.h>

#include <map>

namespace tutti::test {

/// Keeps the books of one world, so that runs which agree on a wrong answer still fail.
class Audit {
public:
    /// Registers the node type `Vault`, which reports to this audit and holds up lanes at random.
    explicit Audit(Registry& types);
    Audit(const Audit&) = delete;
    Audit& operator=(const Audit&) = delete;

    /// Call it after loading and after each frame. Says what is wrong, or nothing.
    std::string check(World& world);

private:
    struct Sighting {
        double ticks = 0;
        int switches = 0;
    };

    double gold_in_play_ = 0;
    std::map<std::uint64_t, Sighting> last_sightings_; ///< By uid.
};

} // namespace tutti::test
