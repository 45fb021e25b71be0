// Registers lambdas with an engine. They are called by the generic convention, which costs about half as much as the
// native one: there, AngelScript works out anew on every call which registers the arguments go in.
#pragma once

#include "library/stored_types.h"

#include <new>

#include <fmt/format.h>

namespace tutti::as {

/// Returns the result of a registration, or throws Error if it is a failure.
int require_registered(int result, std::string_view declaration);

/// How a stored type is taken: a primitive by value, any other by reference.
template <class T>
using In = std::conditional_t<std::is_class_v<T>, const T&, T>;

/// `int`, `const string&in`
template <class T>
std::string in_parameter() {
    return std::is_class_v<T> ? fmt::format("const {}&in", kScriptName<T>) : kScriptName<T>;
}

template <class T>
T& auxiliary_of(asIScriptGeneric& call) {
    return *static_cast<T*>(call.GetAuxiliary());
}

namespace generic {

// A pointer stands for a reference or handle whose type C++ does not know, and a last `asIScriptGeneric&` for the call.
template <class T>
T argument(asIScriptGeneric& call, asUINT index) {
    if constexpr (std::is_same_v<T, asIScriptGeneric&>)
        return call;
    else if constexpr (std::is_reference_v<T>)
        return *static_cast<std::remove_reference_t<T>*>(call.GetArgAddress(index));
    else if constexpr (std::is_pointer_v<T>)
        return static_cast<T>(call.GetArgAddress(index));
    else
        return *static_cast<const T*>(call.GetAddressOfArg(index));
}

template <class Lambda, class... Parameters, class... Self>
decltype(auto) invoke(asIScriptGeneric& call, Self&... self) {
    return [&]<asUINT... Index>(std::integer_sequence<asUINT, Index...>)->decltype(auto) {
        return Lambda()(self..., argument<Parameters>(call, Index)...);
    }
    (std::make_integer_sequence<asUINT, sizeof...(Parameters)>());
}

template <class Run>
void answer(asIScriptGeneric& call, const Run& run) {
    using Result = decltype(run());
    if constexpr (std::is_void_v<Result>)
        run();
    else if constexpr (std::is_reference_v<Result>)
        new (call.GetAddressOfReturnLocation()) const void*(&run());
    else
        new (call.GetAddressOfReturnLocation()) Result(run());
}

template <class Lambda, class Result, class... Parameters>
asSFuncPtr function(Result (Lambda::*)(Parameters...) const) {
    return asFunctionPtr(+[](asIScriptGeneric* call) {
        answer(*call, [call]() -> Result { return invoke<Lambda, Parameters...>(*call); });
    });
}

template <class Lambda, class Result, class Self, class... Parameters>
asSFuncPtr method(Result (Lambda::*)(Self&, Parameters...) const) {
    return asFunctionPtr(+[](asIScriptGeneric* call) {
        Self& self = *static_cast<Self*>(call->GetObject());
        answer(*call, [&]() -> Result { return invoke<Lambda, Parameters...>(*call, self); });
    });
}

template <class Lambda, class Result, class... Parameters>
asSFuncPtr constructor(Result (Lambda::*)(Parameters...) const) {
    return asFunctionPtr(
        +[](asIScriptGeneric* call) { new (call->GetObject()) Result(invoke<Lambda, Parameters...>(*call)); });
}

} // namespace generic

void bind_function(asIScriptEngine& engine, const std::string& declaration, const asSFuncPtr& function,
                   void* auxiliary = nullptr);

template <class Lambda>
void bind_function(asIScriptEngine& engine, const std::string& declaration, Lambda, void* auxiliary = nullptr) {
    bind_function(engine, declaration, generic::function(&Lambda::operator()), auxiliary);
}

/// Adds members to a registered type. The first parameter of a method's lambda is the object, and it gets an id.
class Members {
public:
    Members(asIScriptEngine& engine, const char* type) : engine_(engine), type_(type) {}

    template <class Lambda>
    int method(const std::string& declaration, Lambda, const void* auxiliary = nullptr) {
        return add_method(declaration, generic::method(&Lambda::operator()), asCALL_GENERIC, auxiliary);
    }
    /// For `T& f(int)`, which has an instruction of its own that calls a C++ method directly.
    void indexer(const std::string& declaration, const asSFuncPtr& method) {
        add_method(declaration, method, asCALL_THISCALL, nullptr);
    }

    /// The lambda returns the value.
    template <class Lambda>
    void constructor(const std::string& declaration, Lambda) {
        behaviour(asBEHAVE_CONSTRUCT, declaration, generic::constructor(&Lambda::operator()));
    }
    template <class Lambda>
    void factory(asEBehaviours kind, const std::string& declaration, Lambda) {
        behaviour(kind, declaration, generic::function(&Lambda::operator()));
    }
    template <class Lambda>
    void method_behaviour(asEBehaviours kind, const std::string& declaration, Lambda) {
        behaviour(kind, declaration, generic::method(&Lambda::operator()));
    }
    void behaviour(asEBehaviours kind, const std::string& declaration, const asSFuncPtr& function,
                   asECallConvTypes convention = asCALL_GENERIC);
    void field(const char* declaration, std::size_t offset);

private:
    int add_method(const std::string& declaration, const asSFuncPtr& function, asECallConvTypes convention,
                   const void* auxiliary);

    asIScriptEngine& engine_;
    const char* type_;
};

} // namespace tutti::as
