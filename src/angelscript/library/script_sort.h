#pragma once

#include "library/array.h"

namespace tutti::as {

/// A stable sort by a script's function `bool less(T, T)`, for the script that is running on this thread.
/// It works on a copy, so that `less` can do to the array what it likes, and an exception leaves it as it was.
void sort_by(Array& array, asIScriptFunction* less);

} // namespace tutti::as
