#include "library/container.h"
#include "library/library.h"

#include <unordered_set>

namespace tutti::as {
namespace {

/// Works from a list, because a chain of objects can be longer than the stack is deep.
class Freezer {
public:
    /// `address` is that of the handle, or of the object itself.
    void reach_variable(void* address, int type_id) {
        reach(is_handle_id(type_id) ? handle_in(address) : address, type_id);
    }

    void finish() {
        const Container::VisitHandle reach_item = [this](void* object, int type_id) { reach(object, type_id); };
        while (!pending_.empty()) {
            const auto [object, type_id] = pending_.back();
            pending_.pop_back();
            if (type_id & asTYPEID_SCRIPTOBJECT)
                reach_fields(*static_cast<asIScriptObject*>(object));
            else if (auto* container = static_cast<Container*>(object); container->freeze())
                container->for_each_handle(reach_item);
        }
    }

private:
    void reach(void* object, int type_id) {
        if (!object) return;
        if (type_id & asTYPEID_TEMPLATE || (type_id & asTYPEID_SCRIPTOBJECT && seen_objects_.insert(object).second))
            pending_.emplace_back(object, type_id);
    }

    void reach_fields(asIScriptObject& object) {
        for (asUINT field = 0; field < object.GetPropertyCount(); ++field)
            reach_variable(object.GetAddressOfProperty(field), object.GetPropertyTypeId(field));
    }

    std::vector<std::pair<void*, int>> pending_;
    std::unordered_set<void*> seen_objects_;
};

} // namespace

void freeze(asIScriptEngine& /*engine*/, void* address, int type_id) {
    Freezer freezer;
    freezer.reach_variable(address, type_id);
    freezer.finish();
}

} // namespace tutti::as
