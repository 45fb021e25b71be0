// Calls by name, which reach only the functions that have the matching role.
#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// The overload that takes the arguments, which are converted to fit it. Throws Error if there is none.
/// A host may also give a string for an `hstring`, and an id for an entity.
Callback& find_named(Instance& instance, Role role, std::string_view name, Values& arguments, bool is_from_host);

/// Returns false if the function threw.
bool invoke(Worker& worker, std::string_view name, Values arguments);

/// `fit`, with a host's liberties.
bool fit_from_host(Instance& instance, Value& value, const ValueType& type);
/// Whether they are as many as the method takes, and each fits. Only then are they changed.
bool fit_arguments(Instance& instance, const Method& method, Values& arguments, bool is_from_host);
/// `(int 5, string "x")`
std::string describe_arguments(const Values& arguments);

} // namespace server
} // namespace tutti
