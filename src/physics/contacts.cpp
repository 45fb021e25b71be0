#include "physics/contacts.h"

#include "core/hash.h"

namespace tutti::physics {

std::size_t Contacts::Hash::operator()(BodyPair pair) const {
    return mix(0, std::uint64_t{pair.first} << 32U | pair.second);
}

bool Contacts::begin(BodyPair pair) {
    auto [contact, is_new] = contacts_.try_emplace(pair);
    contact.value().is_resting = false;
    if (!is_new) return false;
    if (pair.second >= partners_.size()) partners_.resize(pair.second + 1);
    contact.value().in_first = partners_[pair.first].size();
    contact.value().in_second = partners_[pair.second].size();
    partners_[pair.first].push_back(pair.second);
    partners_[pair.second].push_back(pair.first);
    return true;
}

bool Contacts::end(BodyPair pair) {
    const auto contact = contacts_.find(pair);
    if (contact == contacts_.end()) return false;
    unlist(pair.first, contact->second.in_first);
    unlist(pair.second, contact->second.in_second);
    contacts_.erase(contact);
    return true;
}

void Contacts::rest(BodyPair pair) {
    if (auto contact = contacts_.find(pair); contact != contacts_.end()) contact.value().is_resting = true;
}

void Contacts::unlist(BodyId body, std::uint32_t index) {
    std::vector<BodyId>& partners = partners_[body];
    const BodyId last = partners[index] = partners.back();
    partners.pop_back();
    Contact& moved = contacts_.at(std::minmax(body, last));
    (body < last ? moved.in_first : moved.in_second) = index;
}

} // namespace tutti::physics
