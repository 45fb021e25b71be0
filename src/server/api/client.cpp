// What only a client has. It is declared so that the client's scripts bake.
#include "reflect/declared.h"
#include "server/api/api_builder.h"

#include <fmt/format.h>

namespace tutti {
inline namespace server {

void describe_client(Catalog& catalog) {
    ApiBuilder globals(catalog, catalog.globals);
    for (const auto& [type, name] : {std::pair("Player", "CurPlayer"), std::pair("Critter", "Chosen"),
                                     std::pair("Map", "CurMap"), std::pair("Location", "CurLocation")}) {
        globals.add_property(fmt::format("{} {}", type, name), "Throws when there is none.");
        globals.add_property(fmt::format("bool Has{}", name), "");
    }

    ApiBuilder critter(catalog, Category::Critter);
    const std::string handler =
        critter.callback_type(Role::AnimCallback, "", {parse_signature("void F(Critter cr)", catalog.types)});
    critter.add_method("void Animate(CritterStateAnim state, CritterActionAnim action, timespan duration)",
                       "Replaces the running animation.");
    critter.add_method(fmt::format("void AddAnimCallback(CritterStateAnim state, CritterActionAnim action, float32 "
                                   "normalizedTime, {} handler)",
                                   handler),
                       "Fires once in each matching animation.");
}

} // namespace server
} // namespace tutti
