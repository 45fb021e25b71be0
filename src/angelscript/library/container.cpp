#include "library/container.h"

#include "library/array.h"
#include "library/binding.h"
#include "library/dictionary.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

bool is_collected(const asITypeInfo& type) { return (type.GetFlags() & asOBJ_GC) != 0; }

/// Whether a handle of this type can refer to something that is part of a cycle. AngelScript itself assumes so for
/// every class that is not final, but all of a side's scripts are one module, in which the subclasses can be seen.
bool can_reach_cycle(const asITypeInfo& type) {
    if (is_collected(type)) return true;
    const asIScriptModule* module = type.GetModule();
    if (!(type.GetFlags() & asOBJ_SCRIPT_OBJECT) || !module) return false;
    for (asUINT index = 0; index < module->GetObjectTypeCount(); ++index) {
        const asITypeInfo& other = *module->GetObjectTypeByIndex(index);
        if (is_collected(other) && (other.DerivesFrom(&type) || other.Implements(&type))) return true;
    }
    return false;
}

bool accept_instance(asITypeInfo* instance, bool& skips_collector) {
    skips_collector = true;
    for (asUINT index = 0; index < instance->GetSubTypeCount(); ++index) {
        const asITypeInfo* subtype = instance->GetSubType(index);
        const int type_id = instance->GetSubTypeId(index);
        // As in the `array<K>` that `dict<K,V>::keys` is declared with.
        const bool is_placeholder = subtype && subtype->GetFlags() & asOBJ_TEMPLATE_SUBTYPE;
        if (!is_placeholder && !is_handle_id(type_id) && !is_value_id(type_id)) return false;
        if (is_handle_id(type_id) && subtype && can_reach_cycle(*subtype)) skips_collector = false;
    }
    return true;
}

} // namespace

Container* Container::make(asITypeInfo* type) {
    if (type->GetSubTypeCount() == 1) return Array::make(type);
    return Dictionary::make(type);
}

void Container::declare(asIScriptEngine& engine, const char* declaration, const char* name) {
    require_registered(engine.RegisterObjectType(declaration, 0, asOBJ_REF | asOBJ_GC | asOBJ_TEMPLATE), declaration);
    Members type(engine, name);
    type.behaviour(asBEHAVE_TEMPLATE_CALLBACK, "bool f(int&in, bool&out)", asFUNCTION(accept_instance), asCALL_CDECL);
    type.factory(asBEHAVE_FACTORY, fmt::format("{}@ f(int&in)", name), [](asITypeInfo* made) { return make(made); });
    // The engine calls these two directly, so here the native convention is the faster one.
    type.behaviour(asBEHAVE_ADDREF, "void f()", asMETHOD(Container, add_ref), asCALL_THISCALL);
    type.behaviour(asBEHAVE_RELEASE, "void f()", asMETHOD(Container, release), asCALL_THISCALL);

    type.method_behaviour(asBEHAVE_GETREFCOUNT, "int f()", [](Container& self) { return self.references_.load(); });
    type.method_behaviour(asBEHAVE_SETGCFLAG, "void f()", [](Container& self) { self.untouched_ = true; });
    type.method_behaviour(asBEHAVE_GETGCFLAG, "bool f()", [](Container& self) { return self.untouched_.load(); });
    type.method_behaviour(asBEHAVE_ENUMREFS, "void f(int&in)", [](Container& self, asIScriptEngine* collector) {
        self.for_each_handle([&](void* object, int /*type_id*/) { collector->GCEnumCallback(object); });
    });
    type.method_behaviour(asBEHAVE_RELEASEREFS, "void f(int&in)", [](Container& self) { self.discard_contents(); });

    type.method(fmt::format("bool opEquals(const {}&) const", name),
                [](const Container& self, const Container& other) { return self.equals(other); });
}

// Only the collector needs the type kept alive, and all threads would contend for its count.
Container::Container(asITypeInfo* type) : collected_type_(type && is_collected(*type) ? type : nullptr) {
    if (collected_type_) collected_type_->AddRef();
}

Container::~Container() {
    if (collected_type_) collected_type_->Release();
}

void Container::announce_to_collector() {
    if (collected_type_) collected_type_->GetEngine()->NotifyGarbageCollectorOfNewObject(this, collected_type_);
}

void Container::add_ref() const {
    if (collected_type_) untouched_.store(false, std::memory_order_relaxed);
    references_.fetch_add(1, std::memory_order_relaxed);
}

void Container::release() const {
    if (collected_type_) untouched_.store(false, std::memory_order_relaxed);
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
}

void Container::require_room(const char* what, std::size_t items, std::size_t item_size) {
    const std::size_t most = most_items(item_size);
    if (items > most) throw Error(fmt::format("{} items are too many: this {} holds at most {}", items, what, most));
}

const void* Container::non_null(const Element& element, const void* slot) {
    if (element.is_handle() && !handle_in(slot)) throw Error("null handle");
    return slot;
}

void Container::refuse_change(const char* what) {
    throw Error(fmt::format("this {} belongs to a const global and cannot be changed; change a copy() of it", what));
}

} // namespace tutti::as
