#include "angelscript/garbage_net.h"

#include "dialect/spelling.h"
#include "library/binding.h"

namespace tutti::as {
namespace {

struct Net {
    void release() {
        is_untouched = false;
        if (--references == 0) delete this;
    }

    std::vector<std::pair<void*, asITypeInfo*>> caught;
    int references = 1;
    bool is_untouched = false;
};

} // namespace

asITypeInfo& declare_garbage_net(asIScriptEngine& engine) {
    const std::string name = lowered_name(".Net");
    const int id = require_registered(engine.RegisterObjectType(name.c_str(), 0, asOBJ_REF | asOBJ_GC), name);
    Members type(engine, name.c_str());
    type.method_behaviour(asBEHAVE_ADDREF, "void f()", [](Net& net) { ++net.references, net.is_untouched = false; });
    type.method_behaviour(asBEHAVE_RELEASE, "void f()", [](Net& net) { net.release(); });
    type.method_behaviour(asBEHAVE_GETREFCOUNT, "int f()", [](Net& net) { return net.references; });
    type.method_behaviour(asBEHAVE_SETGCFLAG, "void f()", [](Net& net) { net.is_untouched = true; });
    type.method_behaviour(asBEHAVE_GETGCFLAG, "bool f()", [](Net& net) { return net.is_untouched; });
    type.method_behaviour(asBEHAVE_ENUMREFS, "void f(int&in)", [](Net& net, asIScriptEngine* collector) {
        for (const auto& [object, object_type] : net.caught) collector->GCEnumCallback(object);
    });
    type.method_behaviour(asBEHAVE_RELEASEREFS, "void f(int&in)", [](Net& net, asIScriptEngine* collector) {
        for (const auto& [object, object_type] : std::exchange(net.caught, {}))
            collector->ReleaseScriptObject(object, object_type);
    });
    return *engine.GetTypeInfoById(id);
}

void cast_garbage_net(asITypeInfo& type) {
    asIScriptEngine& engine = *type.GetEngine();
    auto* net = new Net;
    engine.NotifyGarbageCollectorOfNewObject(net, &type);
    void* object = nullptr;
    asITypeInfo* object_type = nullptr;
    for (asUINT index = 0; engine.GetObjectInGC(index, nullptr, &object, &object_type) >= 0; ++index) {
        engine.AddRefScriptObject(object, object_type);
        net->caught.emplace_back(object, object_type);
    }
    net->release();
}

} // namespace tutti::as
