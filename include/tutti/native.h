// Turns a C++ function into one that server scripts can call.
#pragma once

#include <tutti/registry.h>

namespace tutti::detail {

// clang-format off
template <class R, class... A> Signature<void, R, A...> native_signature(R (*)(A...));
template <class L, class R, class... A> Signature<void, R, A...> native_signature(R (L::*)(A...) const);
template <class L> auto native_signature(const L&) -> decltype(native_signature(&L::operator()));
// clang-format on

template <class Result, class... Arguments, class Function, class... Receiver>
Value call_native(const Function& function, std::span<const Value> arguments, Receiver&&... receiver) {
    const auto run = [&]<std::size_t... Index>(std::index_sequence<Index...>)->Result {
        return function(receiver..., argument<Arguments>(arguments, Index)...);
    };
    if constexpr (std::is_void_v<Result>)
        return run(std::index_sequence_for<Arguments...>{}), Value();
    else
        return Traits<Result>::to(run(std::index_sequence_for<Arguments...>{}));
}

template <class Result, class... Arguments>
Method describe_native() {
    Method method;
    (add_parameter<Arguments>(method), ...);
    if constexpr (!std::is_void_v<Result>) method.result = Traits<Result>::type;
    return method;
}

/// A nameless method whose types are as far as C++ tells them.
template <class Function>
Method bind_function(Function function) {
    return [&]<class Result, class... Arguments>(Signature<void, Result, Arguments...>) {
        Method method = describe_native<Result, Arguments...>();
        method.invoke = [function](void*, std::span<Value> arguments) {
            return call_native<Result, Arguments...>(function, arguments);
        };
        return method;
    }(decltype(native_signature(function)){});
}

/// The same for a function whose first parameter is the Object that it is called on.
template <class Function>
Method bind_method(Function function) {
    return [&]<class Result, class Self, class... Arguments>(Signature<void, Result, Self, Arguments...>) {
        Method method = describe_native<Result, Arguments...>();
        method.invoke = [function](void* object, std::span<Value> arguments) {
            return call_native<Result, Arguments...>(function, arguments,
                                                     static_cast<Self>(*static_cast<Object*>(object)));
        };
        return method;
    }(decltype(native_signature(function)){});
}

} // namespace tutti::detail
