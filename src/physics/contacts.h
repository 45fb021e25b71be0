#pragma once

#include <tutti/physics_engine.h>

#include <tsl/robin_map.h>

namespace tutti::physics {

/// Which bodies touch. A contact that the simulator no longer follows, as between two that sleep, is *resting*.
class Contacts {
public:
    /// Returns whether it is new. One that was resting no longer is.
    bool begin(BodyPair pair);
    /// Returns whether there was one.
    bool end(BodyPair pair);
    void rest(BodyPair pair);
    bool is_resting(BodyPair pair) const { return contacts_.at(pair).is_resting; }

    /// Calls `visit(pair)` for each of a body's contacts, which it may end.
    template <class Visit>
    void for_each_of(BodyId body, const Visit& visit) {
        if (body >= partners_.size()) return;
        for (std::size_t index = partners_[body].size(); index-- > 0;)
            visit(BodyPair(std::minmax(body, partners_[body][index])));
    }

private:
    struct Contact {
        std::uint32_t in_first, in_second; ///< Its place among each body's partners, of which a floor has many.
        bool is_resting;
    };
    struct Hash {
        std::size_t operator()(BodyPair pair) const;
    };

    void unlist(BodyId body, std::uint32_t index);

    tsl::robin_map<BodyPair, Contact, Hash> contacts_;
    std::vector<std::vector<BodyId>> partners_; ///< By body.
};

} // namespace tutti::physics
