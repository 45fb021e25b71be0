#include "library/library.h"

#include "library/api.h"
#include "library/binding.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

constexpr std::pair<asEEngineProp, asPWORD> kProperties[] = {
    {asEP_ALLOW_UNSAFE_REFERENCES, 1},
    {asEP_DISALLOW_VALUE_ASSIGN_FOR_REF_TYPE, 1},
    {asEP_REQUIRE_ENUM_SCOPE, 1},
    {asEP_ALLOW_UNICODE_IDENTIFIERS, 1},
    {asEP_DISALLOW_EMPTY_LIST_ELEMENTS, 1},
    {asEP_INIT_GLOBAL_VARS_AFTER_BUILD, 0},
    {asEP_AUTO_GARBAGE_COLLECT, 0},
    // Every suspended script keeps its stack, so they start small.
    {asEP_INIT_STACK_SIZE, 512},
    {asEP_MAX_STACK_SIZE, 16 << 20},
    {asEP_MAX_CALL_STACK_SIZE, 10'000},
    // Each call from C++ back into a script takes native stack.
    {asEP_MAX_NESTED_CALLS, 256},
};

void translate_exception(asIScriptContext* context, void* /*unused*/) {
    try {
        throw;
    } catch (const std::exception& error) {
        context->SetException(error.what());
    } catch (...) {
        context->SetException("unknown C++ exception");
    }
}

} // namespace

void ShutDownEngine::operator()(asIScriptEngine* engine) const { engine->ShutDownAndRelease(); }

EngineHandle make_engine(const Registry& types, Names& names) {
    // Never undone: another thread may be making an engine while the last one ends.
    static const int kPrepared = asPrepareMultithread();
    require_registered(kPrepared, "threads");

    EngineHandle engine(asCreateScriptEngine());
    if (!engine) throw Error("the AngelScript library is not version " ANGELSCRIPT_VERSION_STRING);
    for (const auto& [property, value] : kProperties)
        require_registered(engine->SetEngineProperty(property, value), "an engine property");
    require_registered(engine->SetTranslateAppExceptionCallback(asFUNCTION(translate_exception), nullptr, asCALL_CDECL),
                       "the exception translator");

    add_value_types(*engine);
    add_time(*engine);
    add_array(*engine);
    add_dictionary(*engine);
    add_string(*engine, names);
    add_any(*engine, types);
    add_maths(*engine);
    return engine;
}

Value value_at(asIScriptEngine& engine, const void* address, int type_id) {
    if (is_value_id(type_id)) return to_value(address, type_id);
    const char* type = type_id == asTYPEID_VOID ? "null" : engine.GetTypeDeclaration(type_id);
    throw Error(fmt::format("expected a value that is no handle or container, got {}", type));
}

} // namespace tutti::as
