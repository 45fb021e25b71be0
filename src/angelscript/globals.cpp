#include "angelscript/globals.h"

#include "dialect/dialect.h"
#include "library/stored_types.h"

#include <fmt/format.h>

namespace tutti::as {
namespace {

struct Global {
    Global(asIScriptModule& module, asUINT index) : address(module.GetAddressOfGlobalVar(index)) {
        module.GetGlobalVar(index, nullptr, nullptr, &type_id, &is_const);
    }

    void* address;
    int type_id = 0;
    bool is_const = false;
};

void rebind(asIScriptEngine& engine, const Global& global, void* object) {
    asITypeInfo* type = engine.GetTypeInfoById(global.type_id);
    if (object) engine.AddRefScriptObject(object, type);
    engine.ReleaseScriptObject(std::exchange(*static_cast<void**>(global.address), object), type);
}

/// Whether a handle of the first type can be stored in one of the second.
bool is_assignable(const asIScriptEngine& engine, int from_id, int to_id) {
    if (from_id == asTYPEID_VOID || (from_id & ~kHandleBits) == (to_id & ~kHandleBits)) return true;
    const asITypeInfo *from = engine.GetTypeInfoById(from_id), *to = engine.GetTypeInfoById(to_id);
    return from && (from_id & asTYPEID_SCRIPTOBJECT) != 0 && (from->DerivesFrom(to) || from->Implements(to));
}

void report_uncaught(asIScriptContext* context, void* fiber) {
    if (context->WillExceptionBeCaught()) return;
    Worker& worker = Worker::current();
    const auto& failed = *static_cast<ScriptFiber*>(fiber);
    worker.instance.reporter.report_exception(worker.describe_fault(failed.exception(), failed));
}

} // namespace

bool initialise_globals(asIScriptModule& module, Worker& worker, FiberPool& fibers) {
    const Entry entry(worker, false);
    ScriptFiber& fiber = fibers.take(worker);
    // The module goes on to the next variable, so the stack is gone by the time it returns.
    fiber.context().SetExceptionCallback(asFUNCTION(report_uncaught), &fiber, asCALL_CDECL);
    Fiber* outer = worker.pulse.enter(fiber);
    const bool has_succeeded = module.ResetGlobalVars(&fiber.context()) >= 0;
    const bool is_in_time = worker.end_running(fiber, outer);
    fiber.discard();
    return has_succeeded && is_in_time;
}

void set_const_global(asIScriptModule& module, const std::string& name, const void* value, int type_id) {
    asIScriptEngine& engine = *module.GetEngine();
    const Global global(module, static_cast<asUINT>(module.GetGlobalVarIndexByName(name.c_str())));
    const bool is_handle = is_handle_id(global.type_id);
    if (is_handle ? !is_assignable(engine, type_id, global.type_id) : type_id != global.type_id) {
        const auto spell = [&](int id) {
            return id == asTYPEID_VOID ? "null" : in_user_terms(engine.GetTypeDeclaration(id & ~kHandleBits));
        };
        throw Error(fmt::format("the types must match: {} is {}, and the value {}", name, spell(global.type_id),
                                spell(type_id)));
    }
    if (is_handle) {
        const void* object = type_id == asTYPEID_VOID ? nullptr
                             : is_handle_id(type_id)  ? *static_cast<void* const*>(value)
                                                      : value;
        return rebind(engine, global, const_cast<void*>(object));
    }
    with_stored_type(type_id, [&]<class T>(std::type_identity<T>) {
        *static_cast<T*>(global.address) = *static_cast<const T*>(value);
    });
}

void freeze_const_globals(asIScriptModule& module) {
    for (asUINT index = 0; index < module.GetGlobalVarCount(); ++index)
        if (const Global global(module, index); global.is_const)
            freeze(*module.GetEngine(), global.address, global.type_id);
}

void release_globals(asIScriptModule& module, int type_bits) {
    for (asUINT index = module.GetGlobalVarCount(); index-- > 0;)
        if (const Global global(module, index); is_handle_id(global.type_id) && (global.type_id & type_bits) != 0)
            rebind(*module.GetEngine(), global, nullptr);
}

} // namespace tutti::as
