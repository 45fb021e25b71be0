#include "library/binding.h"

#include <tutti/diagnostic.h>

namespace tutti::as {

int require_registered(int result, std::string_view declaration) {
    if (result < 0) throw Error(fmt::format("AngelScript refuses to register `{}` (error {})", declaration, result));
    return result;
}

void bind_function(asIScriptEngine& engine, const std::string& declaration, const asSFuncPtr& function,
                   void* auxiliary) {
    require_registered(engine.RegisterGlobalFunction(declaration.c_str(), function, asCALL_GENERIC, auxiliary),
                       declaration);
}

void Members::behaviour(asEBehaviours kind, const std::string& declaration, const asSFuncPtr& function,
                        asECallConvTypes convention) {
    require_registered(engine_.RegisterObjectBehaviour(type_, kind, declaration.c_str(), function, convention),
                       declaration);
}

void Members::field(const char* declaration, std::size_t offset) {
    require_registered(engine_.RegisterObjectProperty(type_, declaration, static_cast<int>(offset)), declaration);
}

int Members::add_method(const std::string& declaration, const asSFuncPtr& function, asECallConvTypes convention,
                        const void* auxiliary) {
    return require_registered(
        engine_.RegisterObjectMethod(type_, declaration.c_str(), function, convention, const_cast<void*>(auxiliary)),
        declaration);
}

} // namespace tutti::as
